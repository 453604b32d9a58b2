package org.nestner.train.internal.start;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.Tensor;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.model.Vocabulary;
import org.nestner.internal.nesting.Scheme;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.span.SpanClasses;
import org.nestner.internal.network.span.SpanConfig;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.TransformerConfig;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;

/**
 * Copies a model's weights into a network of the same sizes. What belongs to a label goes to the
 * label of that name, and a new label keeps its random start.
 */
public record WarmStart(StoredModel model, List<String> labels) {
  private static final Pattern READS_SEEN_TAGS =
      Pattern.compile("(?:[a-z_]+\\.)?lstm\\.weight_ih_l0(?:_reverse)?");
  private static final Pattern SCORES_TAGS =
      Pattern.compile("(?:[a-z_]+\\.)?(?:output|crf)\\.\\w+");
  private static final int NEW = -1;

  /** The model has {@code tagger} before the name of each of these parameters. */
  public void apply(Parameters parameters, String tagger) {
    for (String name : parameters.names()) {
      // A transformer's encoder is made from the model's to begin with.
      if (!name.startsWith(EncoderConfig.PREFIX)) {
        Tensor tensor = parameters.get(name);
        float[] values = Torch.values(tensor);
        int rows = (int) tensor.size(0);
        copy(name, model.matrix(tagger + name), new Matrix(rows, values.length / rows, values));
        parameters.set(name, values);
      }
    }
  }

  private void copy(String name, Matrix from, Matrix to) {
    // A vocabulary grows at its end, and a new entry starts as the unknown one that it was.
    IntUnaryOperator oldRow = row -> row < from.rows() ? row : Vocabulary.UNKNOWN;
    IntUnaryOperator oldColumn = IntUnaryOperator.identity();
    if (SCORES_TAGS.matcher(name).matches() || name.equals(TransformerConfig.TAG_EMBEDDINGS)) {
      oldRow = oldTags(to.rows());
      oldColumn = name.endsWith("transitions") ? oldRow : oldColumn;
    } else if (name.startsWith(SpanConfig.CLASSES + ".")) {
      oldRow = this::oldClass;
    } else if (READS_SEEN_TAGS.matcher(name).matches()) {
      oldColumn = oldInputs(from.columns(), to.columns());
    }
    int[] columns = IntStream.range(0, to.columns()).map(oldColumn).toArray();
    for (int row = 0; row < to.rows(); row++) {
      int source = oldRow.applyAsInt(row);
      for (int column = 0; source != NEW && column < columns.length; column++) {
        if (columns[column] != NEW) {
          to.values()[row * columns.length + column] =
              from.values()[source * from.columns() + columns[column]];
        }
      }
    }
  }

  /** A head reads its features, then a bit for each tag, then the bit of the first pass. */
  private IntUnaryOperator oldInputs(int oldWidth, int width) {
    Scheme scheme = model.network().choice("scheme", Scheme.class);
    int tags = new TagSet(scheme, labels.size()).size();
    int features = width - tags - 1;
    IntUnaryOperator oldTag = oldTags(tags);
    return column -> {
      if (column < features || column == width - 1) {
        return column < features ? column : oldWidth - 1;
      }
      int tag = oldTag.applyAsInt(column - features);
      return tag == NEW ? NEW : features + tag;
    };
  }

  /** The classes of sets of labels start afresh. */
  private int oldClass(int number) {
    if (number == SpanClasses.NO_MENTION) {
      return number;
    }
    int label =
        number > labels.size() ? -1 : model.config().labels().indexOf(labels.get(number - 1));
    return label < 0 ? NEW : 1 + label;
  }

  private IntUnaryOperator oldTags(int tags) {
    int roles = (tags - 1) / labels.size();
    return tag -> {
      if (tag == TagSet.OUTSIDE) {
        return tag;
      }
      int label = model.config().labels().indexOf(labels.get((tag - 1) / roles));
      return label < 0 ? NEW : 1 + label * roles + (tag - 1) % roles;
    };
  }
}

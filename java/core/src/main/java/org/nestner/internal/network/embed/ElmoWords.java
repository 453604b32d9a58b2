package org.nestner.internal.network.embed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Formula;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.network.LayerLoader;

/** ELMo's encoding of a word by itself: convolutions over its bytes, highways and a projection. */
final class ElmoWords {
  static final String SENTENCE_START = "<S>";
  static final String SENTENCE_END = "</S>";

  private static final int SENTENCE_START_ROW = 257;
  private static final int SENTENCE_END_ROW = 258;
  private static final int WORD_START_ROW = 259;
  private static final int WORD_END_ROW = 260;
  private static final int PADDING_ROW = 261;

  /**
   * Our own row, for places beyond the padded word. It rules out each filter that reaches there.
   */
  private static final int BEYOND_ROW = ElmoConfig.CHARACTER_ROWS;

  private static final float RULED_OUT = -1e9f;

  private final ElmoConfig config;
  private final int widest;
  private final Tensor characters;
  private final Dense filters;
  private final List<Dense> highways;
  private final Dense projection;

  ElmoWords(ElmoConfig config, LayerLoader loader) {
    int features = config.features();
    this.config = config;
    widest = config.filters().stream().mapToInt(ElmoConfig.Filter::width).max().orElseThrow();
    characters =
        loader
            .device()
            .constant(
                withBeyond(
                    loader.matrix(
                        ElmoConfig.CHARACTERS,
                        ElmoConfig.CHARACTER_ROWS,
                        config.characterWidth())));
    filters = allFilters(loader.exact());
    highways =
        IntStream.range(0, config.highways())
            .mapToObj(i -> loader.dense(ElmoConfig.highway(i), features, 2 * features))
            .toList();
    projection = loader.dense(ElmoConfig.PROJECTION, features, config.state());
  }

  Tensor encode(Workspace workspace, List<String> words) {
    Tensor features = convolve(workspace, words.stream().map(this::spell).toList());
    for (Dense highway : highways) {
      try (Tensor input = features;
          Tensor parts = workspace.linear(input, highway, Activation.NONE)) {
        features = workspace.combine(Formula.HIGHWAY, parts, input);
      }
    }
    try (Tensor last = features) {
      return workspace.linear(last, projection, Activation.NONE);
    }
  }

  /** Past the first place that has only padding, no filter finds anything new. */
  private Tensor convolve(Workspace workspace, List<int[]> words) {
    int places =
        Math.min(
            config.characters(),
            1 + words.stream().mapToInt(word -> word.length).max().orElseThrow());
    Tensor best = filtersAt(0, workspace, words);
    for (int place = 1; place < places; place++) {
      try (Tensor earlier = best;
          Tensor here = filtersAt(place, workspace, words)) {
        best = workspace.combine(Formula.MAXIMUM, here, earlier);
      }
    }
    return best;
  }

  private Tensor filtersAt(int place, Workspace workspace, List<int[]> words) {
    List<Lookup> window = new ArrayList<>();
    for (int offset = 0; offset < widest; offset++) {
      int at = place + offset;
      int filler = at < config.characters() ? PADDING_ROW : BEYOND_ROW;
      int[] rows = words.stream().mapToInt(word -> at < word.length ? word[at] : filler).toArray();
      window.add(Lookup.of(characters, RowLists.single(rows)).shifted(offset * characters.width()));
    }
    try (Tensor gathered = workspace.gather(window)) {
      return workspace.linear(gathered, filters, config.activation());
    }
  }

  private int[] spell(String word) {
    if (word.equals(SENTENCE_START) || word.equals(SENTENCE_END)) {
      return new int[] {
        WORD_START_ROW,
        word.equals(SENTENCE_START) ? SENTENCE_START_ROW : SENTENCE_END_ROW,
        WORD_END_ROW
      };
    }
    byte[] bytes = word.getBytes(UTF_8);
    int[] rows = new int[Math.min(bytes.length + 2, config.characters())];
    Arrays.setAll(
        rows,
        i ->
            i == 0
                ? WORD_START_ROW
                : i == rows.length - 1 ? WORD_END_ROW : 1 + Byte.toUnsignedInt(bytes[i - 1]));
    return rows;
  }

  private static Matrix withBeyond(Matrix table) {
    Matrix wider = Matrix.zeros(table.rows() + 1, table.columns() + 1);
    for (int row = 0; row < table.rows(); row++) {
      System.arraycopy(
          table.values(),
          row * table.columns(),
          wider.values(),
          row * wider.columns(),
          table.columns());
    }
    wider.values()[wider.values().length - 1] = 1;
    return wider;
  }

  /**
   * One product for all, in which a narrow filter has zeros for the characters that it does not
   * read.
   */
  private Dense allFilters(LayerLoader loader) {
    int width = config.characterWidth();
    Matrix all = Matrix.zeros(config.features(), widest * (width + 1));
    float[] bias = new float[all.rows()];
    int first = 0;
    for (int index = 0; index < config.filters().size(); index++) {
      ElmoConfig.Filter filter = config.filters().get(index);
      Matrix own =
          loader.matrix(
              ElmoConfig.convolution(index) + ".weight", filter.count(), filter.width() * width);
      for (int tap = 0; tap < filter.count() * filter.width(); tap++) {
        int to =
            (first + tap / filter.width()) * all.columns() + tap % filter.width() * (width + 1);
        System.arraycopy(own.values(), tap * width, all.values(), to, width);
        all.values()[to + width] = RULED_OUT;
      }
      System.arraycopy(
          loader.vector(ElmoConfig.convolution(index) + ".bias", filter.count()),
          0,
          bias,
          first,
          filter.count());
      first += filter.count();
    }
    return loader.dense(all, bias);
  }
}

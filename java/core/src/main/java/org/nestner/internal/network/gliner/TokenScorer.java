package org.nestner.internal.network.gliner;

import java.util.List;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Formula;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.network.LayerLoader;

/**
 * GLiNER's token-level head. A word and a label each become two vectors, and a network over {@code
 * [word0; label0; word1 * label1]} says whether the word starts, ends and lies in such a mention. A
 * span's score is the least of those that it needs.
 *
 * <p>Of that network's first layer, only the last third is computed for each pair.
 */
final class TokenScorer implements Scorer {
  private static final int START = 0;
  private static final int END = 1;
  private static final int INSIDE = 2;
  private static final int ROLES = 3;
  private static final int PAIRS_AT_ONCE = 1024;

  private final int width;
  private final Dense wordHalves;
  private final Dense labelHalves;
  private final Dense ofWord;
  private final Dense ofLabel;
  private final Dense ofProduct;
  private final Dense roles;

  TokenScorer(GlinerConfig config, LayerLoader loader) {
    width = config.width();
    int hidden = 4 * width;
    wordHalves = loader.dense("word", width, 2 * width);
    labelHalves = loader.dense("label", width, 2 * width);
    Matrix first = loader.matrix("out.0.weight", hidden, 3 * width);
    ofWord = loader.dense(first.columnRange(0, width), loader.vector("out.0.bias", hidden));
    ofLabel = loader.dense(first.columnRange(width, 2 * width), new float[hidden]);
    ofProduct = loader.dense(first.columnRange(2 * width, 3 * width), new float[hidden]);
    roles = loader.exact().dense("out.3", hidden, ROLES);
  }

  @Override
  public Tensor prepareLabels(Workspace workspace, Tensor labels) {
    return prepare(workspace, labels, labelHalves, ofLabel);
  }

  @Override
  public Matrix score(Workspace workspace, Tensor words, Tensor labels, Sequences windows) {
    int count = labels.rows() / windows.count();
    Matrix scores = Matrix.zeros(words.rows(), ROLES * count);
    try (Tensor prepared = prepare(workspace, words, wordHalves, ofWord)) {
      int pairs = words.rows() * count;
      for (int from = 0, window = 0; from < pairs; from += PAIRS_AT_ONCE) {
        int[] wordRows = new int[Math.min(PAIRS_AT_ONCE, pairs - from)];
        int[] labelRows = new int[wordRows.length];
        for (int i = 0; i < wordRows.length; i++) {
          wordRows[i] = (from + i) / count;
          window += wordRows[i] < windows.end(window) ? 0 : 1;
          labelRows[i] = window * count + (from + i) % count;
        }
        float[] part =
            scorePairs(
                workspace, prepared, RowLists.single(wordRows), labels, RowLists.single(labelRows));
        System.arraycopy(part, 0, scores.values(), ROLES * from, part.length);
      }
    }
    return scores;
  }

  @Override
  public void spansAbove(float limit, Matrix scores, int from, int to, Sink sink) {
    for (int first = from; first < to; first++) {
      for (int label = 0; label < scores.columns() / ROLES; label++) {
        float least = scores.get(first, ROLES * label + START);
        for (int last = first; last < to && least > limit; last++) {
          least = Math.min(least, scores.get(last, ROLES * label + INSIDE));
          float logit = Math.min(least, scores.get(last, ROLES * label + END));
          if (logit > limit) {
            sink.accept(first, last, label, logit);
          }
        }
      }
    }
  }

  @Override
  public float logit(Matrix scores, int first, int last, int label) {
    float least =
        Math.min(scores.get(first, ROLES * label + START), scores.get(last, ROLES * label + END));
    for (int word = first; word <= last; word++) {
      least = Math.min(least, scores.get(word, ROLES * label + INSIDE));
    }
    return least;
  }

  /** Each row's second vector, and beside it the first one's share of the hidden layer. */
  private Tensor prepare(Workspace workspace, Tensor input, Dense halves, Dense share) {
    RowLists all = RowLists.all(input.rows());
    try (Tensor both = workspace.linear(input, halves, Activation.NONE);
        Tensor first = workspace.gather(List.of(new Lookup(both, all, 0, width, 0)));
        Tensor term = workspace.linear(first, share, Activation.NONE)) {
      return workspace.gather(
          List.of(new Lookup(both, all, width, width, 0), Lookup.of(term, all).shifted(width)));
    }
  }

  private float[] scorePairs(
      Workspace workspace, Tensor words, RowLists wordRows, Tensor labels, RowLists labelRows) {
    RowLists none = new RowLists(new int[wordRows.count() + 1], new int[0], false);
    try (Tensor word = workspace.gather(List.of(new Lookup(words, wordRows, 0, width, 0)));
        Tensor label = workspace.gather(List.of(new Lookup(labels, labelRows, 0, width, 0)));
        Tensor product = workspace.combine(Formula.PRODUCT, word, label);
        Tensor term = workspace.linear(product, ofProduct, Activation.NONE);
        Tensor sum =
            workspace.gather(
                List.of(
                    Lookup.of(term, RowLists.all(term.rows())),
                    new Lookup(words, wordRows, width, term.width(), 0),
                    new Lookup(labels, labelRows, width, term.width(), 0)));
        Tensor zeros = workspace.gather(List.of(Lookup.of(term, none)));
        Tensor hidden = workspace.combine(Formula.MAXIMUM, sum, zeros);
        Tensor scores = workspace.linear(hidden, roles, Activation.NONE)) {
      return workspace.download(scores).values();
    }
  }
}

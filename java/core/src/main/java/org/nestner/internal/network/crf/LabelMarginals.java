package org.nestner.internal.network.crf;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.nestner.internal.backend.CrfScores;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.nesting.Span;

/**
 * The marginals of every label in one sentence. The kernels give only those of the best path, so
 * forward-backward runs again here, for the calls and the sentences that need more.
 */
final class LabelMarginals {
  private final CrfScores crf;
  private final Matrix emissions;
  private final int firstRow;
  private final int length;
  private double[][] ofTags = {};

  LabelMarginals(CrfScores crf, Matrix emissions, int firstRow, int length) {
    this.crf = crf;
    this.emissions = emissions;
    this.firstRow = firstRow;
    this.length = length;
  }

  /**
   * For each label, the mean of its marginal over a span's words, which is how spans are scored.
   */
  List<Float> meansOver(Span span, int labels) {
    if (ofTags.length == 0) {
      ofTags = forwardBackward();
    }
    double[] sums = new double[labels];
    for (int word = span.start(); word < span.end(); word++) {
      for (int tag = 0; tag < crf.tags(); tag++) {
        if (crf.groups()[tag] >= 0) {
          sums[crf.groups()[tag]] += ofTags[word][tag];
        }
      }
    }
    List<Float> means = new ArrayList<>(labels);
    for (double sum : sums) {
      means.add((float) (sum / span.length()));
    }
    return means;
  }

  private double[][] forwardBackward() {
    Matrix moves = crf.transitions();
    double[][] scores = new double[length][];
    scores[0] = row(tag -> crf.start()[tag] + emission(0, tag));
    for (int step = 1; step < length; step++) {
      int word = step;
      double[] before = scores[word - 1];
      scores[word] =
          row(to -> logSum(row(from -> before[from] + moves.get(from, to))) + emission(word, to));
    }
    double[] suffixes = row(tag -> crf.end()[tag]);
    for (int step = length - 1; step >= 0; step--) {
      int word = step;
      double[] after = suffixes;
      double[] joint = row(tag -> scores[word][tag] + after[tag]);
      double total = logSum(joint);
      scores[word] = row(tag -> Math.exp(joint[tag] - total));
      suffixes =
          row(from -> logSum(row(to -> moves.get(from, to) + emission(word, to) + after[to])));
    }
    return scores;
  }

  private double emission(int word, int tag) {
    return emissions.get(firstRow + word, tag);
  }

  private double[] row(IntToDoubleFunction ofTag) {
    double[] row = new double[crf.tags()];
    Arrays.setAll(row, ofTag);
    return row;
  }

  private static double logSum(double[] terms) {
    double largest = Double.NEGATIVE_INFINITY;
    for (double term : terms) {
      largest = Math.max(largest, term);
    }
    double sum = 0;
    for (double term : terms) {
      sum += term == Double.NEGATIVE_INFINITY ? 0 : Math.exp(term - largest);
    }
    return largest + Math.log(sum);
  }
}

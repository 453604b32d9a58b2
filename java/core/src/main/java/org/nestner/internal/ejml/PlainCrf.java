package org.nestner.internal.ejml;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.CrfScores;
import org.nestner.internal.backend.Decoded;
import org.nestner.internal.backend.Sequences;

/** Viterbi and forward-backward in float64 log space, one sequence at a time. */
public final class PlainCrf implements Crf {
  private final CrfScores scores;
  private final int tags;

  public PlainCrf(CrfScores scores) {
    this.scores = scores;
    this.tags = scores.tags();
  }

  @Override
  public int tags() {
    return tags;
  }

  /** Decodes packed {@code [rows, tags]} emissions. */
  public Decoded decode(float[] emissions, Sequences sequences) {
    Decoded decoded = new Decoded(new int[sequences.rows()], new float[sequences.rows()]);
    for (int i = 0; i < sequences.count(); i++) {
      viterbi(emissions, sequences.start(i), sequences.length(i), decoded.tags());
      marginals(emissions, sequences.start(i), sequences.length(i), decoded);
    }
    return decoded;
  }

  private void viterbi(float[] emissions, int start, int length, int[] path) {
    double[][] best = forward(emissions, start, length, terms -> terms[argmax(terms)]);
    double[] terms = new double[tags];
    for (int step = length - 1; step >= 0; step--) {
      for (int tag = 0; tag < tags; tag++) {
        float onward =
            step == length - 1
                ? scores.end()[tag]
                : scores.transitions().get(tag, path[start + step + 1]);
        terms[tag] = best[step][tag] + onward;
      }
      path[start + step] = argmax(terms);
    }
  }

  private void marginals(float[] emissions, int start, int length, Decoded decoded) {
    double[][] alpha = forward(emissions, start, length, PlainCrf::logSumExp);
    double[] beta = new double[tags];
    Arrays.setAll(beta, tag -> scores.end()[tag]);
    double[] terms = new double[tags];
    for (int step = length - 1; step >= 0; step--) {
      int row = start + step;
      for (int tag = 0; tag < tags; tag++) {
        terms[tag] = alpha[step][tag] + beta[tag];
      }
      decoded.confidences()[row] = groupShare(terms, scores.groups()[decoded.tags()[row]]);
      double[] earlier = new double[tags];
      for (int from = 0; from < tags; from++) {
        for (int to = 0; to < tags; to++) {
          terms[to] = beta[to] + scores.transitions().get(from, to) + emissions[row * tags + to];
        }
        earlier[from] = logSumExp(terms);
      }
      beta = earlier;
    }
  }

  /** The score of all prefixes that end in each tag at each step, combined by {@code reduce}. */
  private double[][] forward(
      float[] emissions, int start, int length, ToDoubleFunction<double[]> reduce) {
    double[][] prefixes = new double[length][tags];
    Arrays.setAll(prefixes[0], tag -> (double) scores.start()[tag] + emissions[start * tags + tag]);
    double[] terms = new double[tags];
    for (int step = 1; step < length; step++) {
      for (int to = 0; to < tags; to++) {
        for (int from = 0; from < tags; from++) {
          terms[from] = prefixes[step - 1][from] + scores.transitions().get(from, to);
        }
        prefixes[step][to] = reduce.applyAsDouble(terms) + emissions[(start + step) * tags + to];
      }
    }
    return prefixes;
  }

  private float groupShare(double[] logWeights, int group) {
    double total = logSumExp(logWeights);
    double share = 0;
    for (int tag = 0; tag < tags; tag++) {
      if (scores.groups()[tag] == group) {
        share += Math.exp(logWeights[tag] - total);
      }
    }
    return (float) share;
  }

  private static int argmax(double[] values) {
    int best = 0;
    for (int i = 1; i < values.length; i++) {
      if (values[i] > values[best]) {
        best = i;
      }
    }
    return best;
  }

  private static double logSumExp(double[] values) {
    double largest = values[argmax(values)];
    if (largest == Double.NEGATIVE_INFINITY) {
      return largest;
    }
    double total = 0;
    for (double value : values) {
      if (value != Double.NEGATIVE_INFINITY) {
        total += Math.exp(value - largest);
      }
    }
    return largest + Math.log(total);
  }
}

package org.nestner.internal.ejml;

import java.util.Arrays;
import java.util.function.ToDoubleBiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.CrfScores;
import org.nestner.internal.backend.Decoded;
import org.nestner.internal.backend.Sequences;

/** Viterbi and forward-backward in float64, one sequence at a time. */
public final class PlainCrf implements Crf {
  /** A smaller sum of odds may have lost terms to underflow. */
  private static final double SMALLEST_SAFE_SUM = 1e-250;

  private final CrfScores scores;
  private final int tags;
  private final Moves into;
  private final Moves outOf;

  /**
   * For each tag, the moves between it and each other. With their odds at hand, a step takes an
   * exponential for each tag, not for each pair.
   */
  private static final class Moves {
    private final double[][] logs;
    private final double[][] odds;
    private final double[] peaks;

    Moves(int tags, ToDoubleBiFunction<Integer, Integer> score) {
      logs = new double[tags][];
      odds = new double[tags][];
      peaks = new double[tags];
      for (int tag = 0; tag < tags; tag++) {
        int own = tag;
        logs[tag] =
            IntStream.range(0, tags)
                .mapToDouble(other -> score.applyAsDouble(own, other))
                .toArray();
        peaks[tag] = peak(logs[tag]);
        odds[tag] = odds(logs[tag], peaks[tag]);
      }
    }

    double[] best(double[] others) {
      double[] best = new double[logs.length];
      for (int tag = 0; tag < best.length; tag++) {
        double highest = Double.NEGATIVE_INFINITY;
        for (int other = 0; other < best.length; other++) {
          double score = others[other] + logs[tag][other];
          highest = score > highest ? score : highest;
        }
        best[tag] = highest;
      }
      return best;
    }

    double[] total(double[] others) {
      double peak = peak(others);
      double[] otherOdds = odds(others, peak);
      double[] total = new double[logs.length];
      for (int tag = 0; tag < total.length; tag++) {
        double sum = 0;
        for (int other = 0; other < total.length; other++) {
          sum += otherOdds[other] * odds[tag][other];
        }
        total[tag] =
            sum > SMALLEST_SAFE_SUM
                ? peak + peaks[tag] + Math.log(sum)
                : logSumExp(plus(others, logs[tag]));
      }
      return total;
    }
  }

  public PlainCrf(CrfScores scores) {
    this.scores = scores;
    this.tags = scores.tags();
    this.into = new Moves(tags, (to, from) -> scores.transitions().get(from, to));
    this.outOf = new Moves(tags, scores.transitions()::get);
  }

  @Override
  public CrfScores hostScores() {
    return scores;
  }

  /** Decodes packed {@code [rows, tags]} emissions. */
  public Decoded decode(float[] emissions, Sequences sequences) {
    Decoded decoded = new Decoded(new int[sequences.rows()], new float[sequences.rows()]);
    for (int i = 0; i < sequences.count(); i++) {
      double[][] steps =
          IntStream.range(sequences.start(i), sequences.end(i))
              .mapToObj(row -> row(emissions, row))
              .toArray(double[][]::new);
      viterbi(steps, sequences.start(i), decoded.tags());
      marginals(steps, sequences.start(i), decoded);
    }
    return decoded;
  }

  private void viterbi(double[][] emissions, int start, int[] path) {
    double[][] best = forward(emissions, into::best);
    double[] onward = row(scores.end(), 0);
    for (int step = emissions.length - 1; step >= 0; step--) {
      path[start + step] = argmax(plus(best[step], onward));
      onward = into.logs[path[start + step]];
    }
  }

  private void marginals(double[][] emissions, int start, Decoded decoded) {
    double[][] alpha = forward(emissions, into::total);
    double[] beta = row(scores.end(), 0);
    for (int step = emissions.length - 1; step >= 0; step--) {
      decoded.confidences()[start + step] =
          groupShare(plus(alpha[step], beta), scores.groups()[decoded.tags()[start + step]]);
      beta = outOf.total(plus(beta, emissions[step]));
    }
  }

  /** The score of the prefixes that end in each tag at each step, combined by {@code move}. */
  private double[][] forward(double[][] emissions, UnaryOperator<double[]> move) {
    double[][] prefixes = new double[emissions.length][];
    for (int step = 0; step < prefixes.length; step++) {
      prefixes[step] =
          plus(
              step == 0 ? row(scores.start(), 0) : move.apply(prefixes[step - 1]), emissions[step]);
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

  private double[] row(float[] values, int row) {
    double[] copy = new double[tags];
    Arrays.setAll(copy, tag -> values[row * tags + tag]);
    return copy;
  }

  private static double[] plus(double[] first, double[] second) {
    double[] sum = new double[first.length];
    Arrays.setAll(sum, i -> first[i] + second[i]);
    return sum;
  }

  /** A finite number to subtract from logarithms before they become odds. */
  private static double peak(double[] logs) {
    return Math.max(logs[argmax(logs)], -Double.MAX_VALUE);
  }

  private static double[] odds(double[] logs, double peak) {
    double[] odds = new double[logs.length];
    Arrays.setAll(odds, i -> Math.exp(logs[i] - peak));
    return odds;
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
    double peak = peak(values);
    return peak + Math.log(Arrays.stream(odds(values, peak)).sum());
  }
}

package org.nestner.testing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Attention;
import org.nestner.internal.backend.CrfScores;
import org.nestner.internal.backend.Decoded;
import org.nestner.internal.backend.Formula;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;

/** Every operation of the seam in float64, written as its definition reads. */
public final class Reference {
  private Reference() {}

  public static double[][] of(Matrix matrix) {
    double[][] values = new double[matrix.rows()][matrix.columns()];
    for (int row = 0; row < matrix.rows(); row++) {
      for (int column = 0; column < matrix.columns(); column++) {
        values[row][column] = matrix.get(row, column);
      }
    }
    return values;
  }

  static double[][] linear(Matrix input, Matrix weights, float[] bias, Activation activation) {
    double[][] w = of(weights);
    double[][] output = of(input);
    for (int row = 0; row < output.length; row++) {
      double[] x = output[row];
      output[row] = new double[w.length];
      Arrays.setAll(output[row], j -> activate(activation, dot(x, 0, w[j], 0, x.length) + bias[j]));
    }
    return output;
  }

  static double[][] lstm(
      Matrix gates, List<Matrix> recurrent, Lstm.Directions directions, Sequences sequences) {
    int hidden = recurrent.get(0).columns();
    double[][] output = new double[gates.rows()][recurrent.size() * hidden];
    for (int direction = 0; direction < recurrent.size(); direction++) {
      double[][] w = of(recurrent.get(direction));
      boolean backward = directions == Lstm.Directions.BACKWARD || direction == 1;
      for (int s = 0; s < sequences.count(); s++) {
        double[] h = new double[hidden];
        double[] c = new double[hidden];
        for (int step = 0; step < sequences.length(s); step++) {
          int row = backward ? sequences.end(s) - 1 - step : sequences.start(s) + step;
          double[] z = new double[4 * hidden];
          for (int j = 0; j < z.length; j++) {
            z[j] = gates.get(row, direction * z.length + j) + dot(h, 0, w[j], 0, hidden);
          }
          for (int u = 0; u < hidden; u++) {
            c[u] = sigmoid(z[hidden + u]) * c[u] + sigmoid(z[u]) * Math.tanh(z[2 * hidden + u]);
            h[u] = sigmoid(z[3 * hidden + u]) * Math.tanh(c[u]);
            output[row][direction * hidden + u] = h[u];
          }
        }
      }
    }
    return output;
  }

  static double[][] layerNorm(double[][] input, Matrix gain, Matrix bias, double epsilon) {
    double[][] output = new double[input.length][gain.columns()];
    for (int row = 0; row < input.length; row++) {
      double[] x = input[row];
      double mean = Arrays.stream(x).average().orElseThrow();
      double variance = Arrays.stream(x).map(v -> (v - mean) * (v - mean)).average().orElseThrow();
      Arrays.setAll(
          output[row],
          j -> (x[j] - mean) / Math.sqrt(variance + epsilon) * gain.get(0, j) + bias.get(0, j));
    }
    return output;
  }

  static double[][] attention(Matrix qkv, Attention how, Matrix distances, Sequences sequences) {
    double[][] relative = of(distances);
    double[][] x = of(qkv);
    int width = qkv.columns() / 3;
    int size = width / how.heads();
    double[][] output = new double[x.length][width];
    for (int s = 0; s < sequences.count(); s++) {
      int first = sequences.start(s);
      for (int row = first; row < sequences.end(s); row++) {
        for (int at = 0; at < width; at += size) {
          double[] weights = new double[sequences.length(s)];
          for (int i = 0; i < weights.length; i++) {
            int distance = row - first - i;
            double score = dot(x[row], at, x[first + i], width + at, size);
            if (how.relative() != null) {
              double[] position = relative[relative.length / 2 + distance];
              score +=
                  dot(position, at, x[first + i], width + at, size)
                      + dot(x[row], at, position, width + at, size);
            }
            weights[i] = Math.abs(distance) > how.reach() ? 0 : Math.exp(score * how.scale());
          }
          double total = Arrays.stream(weights).sum();
          for (int i = 0; i < weights.length; i++) {
            for (int j = at; j < at + size; j++) {
              output[row][j] += weights[i] / total * x[first + i][2 * width + j];
            }
          }
        }
      }
    }
    return output;
  }

  static double[][] spanScores(
      Matrix starts, Matrix ends, Matrix labels, int longest, Sequences sequences) {
    int count = labels.rows() / sequences.count();
    double[][] output = new double[starts.rows()][longest * count];
    for (int s = 0; s < sequences.count(); s++) {
      for (int first = sequences.start(s); first < sequences.end(s); first++) {
        for (int last = first; last < Math.min(sequences.end(s), first + longest); last++) {
          for (int label = 0; label < count; label++) {
            double sum = labels.get(s * count + label, starts.columns());
            for (int i = 0; i < starts.columns(); i++) {
              double feature = Math.max(0, (double) starts.get(first, i) + ends.get(last, i));
              sum += feature * labels.get(s * count + label, i);
            }
            output[first][(last - first) * count + label] = sum;
          }
        }
      }
    }
    return output;
  }

  static double[][] rotate(Matrix qkv, Matrix angles, Sequences sequences) {
    double[][] output = of(qkv);
    int half = angles.columns() / 2;
    for (int s = 0; s < sequences.count(); s++) {
      for (int row = sequences.start(s); row < sequences.end(s); row++) {
        for (int column = 0; column < 2 * qkv.columns() / 3; column++) {
          double partner =
              column % (2 * half) < half
                  ? -qkv.get(row, column + half)
                  : qkv.get(row, column - half);
          int position = row - sequences.start(s);
          output[row][column] =
              output[row][column] * angles.get(position, column % half)
                  + partner * angles.get(position, half + column % half);
        }
      }
    }
    return output;
  }

  static double[][] combine(Formula formula, Matrix first, Matrix second, double limit) {
    double[][] output = of(second);
    double[][] parts = of(first);
    int width = second.columns();
    for (int row = 0; row < output.length; row++) {
      for (int i = 0; i < width; i++) {
        double[] a = Arrays.copyOfRange(parts[row], i, parts[row].length);
        double b = output[row][i];
        double value =
            switch (formula) {
              case SUM -> a[0] + b;
              case PRODUCT -> a[0] * b;
              case MAXIMUM -> Math.max(a[0], b);
              case HIGHWAY -> sigmoid(a[width]) * b + (1 - sigmoid(a[width])) * Math.max(0, a[0]);
              case NEXT_CELL -> sigmoid(a[width]) * b + sigmoid(a[0]) * Math.tanh(a[2 * width]);
              case CELL_OUTPUT -> sigmoid(a[3 * width]) * Math.tanh(b);
            };
        output[row][i] = Math.max(-limit, Math.min(limit, value));
      }
    }
    return output;
  }

  /** The best path and its groups' marginals for one sequence, by scoring every path there is. */
  static Decoded enumerate(Matrix emissions, int start, int length, CrfScores crf) {
    List<int[]> paths = new ArrayList<>();
    for (int number = 0; number < Math.pow(crf.tags(), length); number++) {
      int[] path = new int[length];
      for (int step = 0, rest = number; step < length; step++, rest /= crf.tags()) {
        path[step] = rest % crf.tags();
      }
      paths.add(path);
    }
    ToDoubleFunction<int[]> score = path -> pathScore(emissions, start, path, crf);
    int[] best = Collections.max(paths, Comparator.comparingDouble(score));
    double total = 0;
    double[] agreeing = new double[length];
    for (int[] path : paths) {
      double weight = Math.exp(score.applyAsDouble(path) - score.applyAsDouble(best));
      total += weight;
      for (int step = 0; step < length; step++) {
        agreeing[step] += crf.groups()[path[step]] == crf.groups()[best[step]] ? weight : 0;
      }
    }
    float[] confidences = new float[length];
    for (int step = 0; step < length; step++) {
      confidences[step] = (float) (agreeing[step] / total);
    }
    return new Decoded(best, confidences);
  }

  /**
   * For sequences too long to enumerate: the best path and the marginals, by dynamic programming.
   */
  static Decoded crf(Matrix emissions, int start, int length, CrfScores crf) {
    ToDoubleFunction<double[]> largest = terms -> Arrays.stream(terms).max().orElseThrow();
    double[][] best = prefixes(emissions, start, length, crf, false, largest);
    double[][] before = prefixes(emissions, start, length, crf, false, Reference::logSumExp);
    double[][] after = prefixes(emissions, start, length, crf, true, Reference::logSumExp);
    Decoded decoded = new Decoded(new int[length], new float[length]);
    for (int step = length - 1; step >= 0; step--) {
      double[] through = new double[crf.tags()];
      double[] ending = new double[crf.tags()];
      int chosen = 0;
      for (int tag = 0; tag < crf.tags(); tag++) {
        double own = emissions.get(start + step, tag);
        through[tag] = before[step][tag] + own + after[step][tag];
        ending[tag] =
            best[step][tag]
                + own
                + (step == length - 1
                    ? crf.end()[tag]
                    : crf.transitions().get(tag, decoded.tags()[step + 1]));
        chosen = ending[tag] > ending[chosen] ? tag : chosen;
      }
      double total = logSumExp(through);
      double agreeing = 0;
      for (int tag = 0; tag < crf.tags(); tag++) {
        agreeing += crf.groups()[tag] == crf.groups()[chosen] ? Math.exp(through[tag] - total) : 0;
      }
      decoded.tags()[step] = chosen;
      decoded.confidences()[step] = (float) agreeing;
    }
    return decoded;
  }

  /** For each step and tag, the scores of the paths that lead there from one end, combined. */
  private static double[][] prefixes(
      Matrix emissions,
      int start,
      int length,
      CrfScores crf,
      boolean fromEnd,
      ToDoubleFunction<double[]> combine) {
    double[][] scores = new double[length][crf.tags()];
    Arrays.setAll(
        scores[fromEnd ? length - 1 : 0], tag -> (fromEnd ? crf.end() : crf.start())[tag]);
    double[] terms = new double[crf.tags()];
    for (int done = 1; done < length; done++) {
      int step = fromEnd ? length - 1 - done : done;
      int last = fromEnd ? step + 1 : step - 1;
      for (int tag = 0; tag < crf.tags(); tag++) {
        for (int other = 0; other < crf.tags(); other++) {
          double move =
              fromEnd ? crf.transitions().get(tag, other) : crf.transitions().get(other, tag);
          terms[other] = scores[last][other] + emissions.get(start + last, other) + move;
        }
        scores[step][tag] = combine.applyAsDouble(terms);
      }
    }
    return scores;
  }

  private static double logSumExp(double[] terms) {
    double shift = Arrays.stream(terms).max().orElseThrow();
    return Double.isInfinite(shift)
        ? shift
        : shift + Math.log(Arrays.stream(terms).map(term -> Math.exp(term - shift)).sum());
  }

  private static double pathScore(Matrix emissions, int start, int[] path, CrfScores crf) {
    double score = (double) crf.start()[path[0]] + crf.end()[path[path.length - 1]];
    for (int step = 0; step < path.length; step++) {
      score += emissions.get(start + step, path[step]);
      score += step == 0 ? 0 : crf.transitions().get(path[step - 1], path[step]);
    }
    return score;
  }

  private static double activate(Activation activation, double x) {
    return switch (activation) {
      case NONE -> x;
      case RELU -> Math.max(0, x);
      case SILU -> x * sigmoid(x);
      case TANH -> Math.tanh(x);
      case GELU -> x * normalCdf(x);
      case GELU_TANH ->
          x * (1 + Math.tanh(Math.sqrt(2 / Math.PI) * (x + 0.044715 * x * x * x))) / 2;
    };
  }

  /** By a series whose terms share one sign, so that nothing cancels. */
  private static double normalCdf(double x) {
    if (Math.abs(x) > 9) {
      return x < 0 ? 0 : 1;
    }
    double sum = 0;
    double term = x;
    for (int n = 3; n < 400; n += 2) {
      sum += term;
      term *= x * x / n;
    }
    return 0.5 + sum * Math.exp(-x * x / 2) / Math.sqrt(2 * Math.PI);
  }

  private static double sigmoid(double x) {
    return 1 / (1 + Math.exp(-x));
  }

  private static double dot(double[] a, int aFrom, double[] b, int bFrom, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) {
      sum += a[aFrom + i] * b[bFrom + i];
    }
    return sum;
  }
}

package org.nestner.train.internal.embed;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.BlockRealMatrix;
import org.hipparchus.linear.LUDecomposition;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.nestner.internal.network.embed.VectorsConfig;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.data.TrainingData;

/**
 * Cuts word vectors down to a few columns. Principal components alone would lose much of what tells
 * one kind of name from another. So up to half of the columns are the directions that predict the
 * training words' labels, by ridge regression, and the others are the principal components of what
 * is left. Over the training words, the columns are uncorrelated and have variance 1.
 */
final class LabelProjection {
  /** The regression's penalty; the vectors have length 1. */
  private static final double RIDGE = 3e-5;

  /** How much more a word counts that is always in a mention than one that never is. */
  private static final double MENTION_EMPHASIS = 5;

  /** A direction with less variance is rounding noise, and its column stays zero. */
  private static final double LEAST_VARIANCE = 1e-10;

  private final double[] mean;

  /** A row for each column of the result. */
  private final RealMatrix axes;

  /** How often a word occurs, and how often under each label. */
  private static final class Usage {
    final int[] byLabel;
    int total;

    Usage(int labels) {
      byLabel = new int[labels];
    }

    double weight() {
      double inMentions = (double) Arrays.stream(byLabel).sum() / total;
      return Math.log1p(total) * (1 + (MENTION_EMPHASIS - 1) * inMentions);
    }
  }

  private LabelProjection(double[] mean, RealMatrix axes) {
    this.mean = mean;
    this.axes = axes;
  }

  /** Fits on the training words that have a vector; there must be one. */
  static LabelProjection fit(Map<String, float[]> vectors, TrainingData data, int columns) {
    Map<String, Usage> usages = usages(vectors.keySet(), data);
    List<double[]> units =
        usages.keySet().stream().map(word -> unit(requireNonNull(vectors.get(word)))).toList();
    List<Usage> counts = List.copyOf(usages.values());
    double totalWeight = counts.stream().mapToDouble(Usage::weight).sum();
    double[] weights = counts.stream().mapToDouble(usage -> usage.weight() / totalWeight).toArray();
    double[] mean = weightedMean(units, weights);

    // Rows are scaled by the root of their weight, which makes plain products weighted ones.
    RealMatrix inputs = new BlockRealMatrix(units.size(), mean.length);
    RealMatrix labelShares = new BlockRealMatrix(units.size(), data.labels().size());
    for (int row = 0; row < units.size(); row++) {
      double root = Math.sqrt(weights[row]);
      for (int i = 0; i < mean.length; i++) {
        inputs.setEntry(row, i, root * (units.get(row)[i] - mean[i]));
      }
      for (int label = 0; label < data.labels().size(); label++) {
        labelShares.setEntry(
            row, label, root * counts.get(row).byLabel[label] / counts.get(row).total);
      }
    }
    return new LabelProjection(
        mean,
        axes(inputs.transposeMultiply(inputs), inputs.transposeMultiply(labelShares), columns));
  }

  float[] apply(float[] vector) {
    double[] centred = unit(vector);
    Arrays.setAll(centred, i -> centred[i] - mean[i]);
    double[] projected = axes.operate(centred);
    float[] result = new float[projected.length];
    for (int i = 0; i < result.length; i++) {
      result[i] = (float) projected[i];
    }
    return result;
  }

  private static RealMatrix axes(RealMatrix covariance, RealMatrix withLabels, int columns) {
    int size = covariance.getColumnDimension();
    RealMatrix identity = MatrixUtils.createRealIdentityMatrix(size);
    RealMatrix predictors =
        new LUDecomposition(covariance.add(identity.scalarMultiply(RIDGE)))
            .getSolver()
            .solve(withLabels);
    int labelColumns = Math.min(predictors.getColumnDimension(), (columns + 1) / 2);
    RealMatrix labelAxes = whitened(predictors, covariance, labelColumns);
    RealMatrix all = MatrixUtils.createRealMatrix(size, columns);
    all.setSubMatrix(labelAxes.getData(), 0, 0);
    if (columns > labelColumns) {
      RealMatrix leftOver =
          identity.subtract(labelAxes.multiply(labelAxes.transposeMultiply(covariance)));
      all.setSubMatrix(
          whitened(leftOver, covariance, columns - labelColumns).getData(), 0, labelColumns);
    }
    return all.transpose();
  }

  /** The first principal components of what a map puts out, each scaled to variance 1. */
  private static RealMatrix whitened(RealMatrix map, RealMatrix covariance, int count) {
    Axes main = Axes.of(map.transposeMultiply(covariance.multiply(map)), count);
    double[] scales =
        Arrays.stream(main.variances())
            .map(variance -> variance > LEAST_VARIANCE ? 1 / Math.sqrt(variance) : 0)
            .toArray();
    return map.multiply(main.directions()).multiply(MatrixUtils.createRealDiagonalMatrix(scales));
  }

  /** Counts each word under the entry that stands for it, and the label of its shortest mention. */
  private static Map<String, Usage> usages(Set<String> entries, TrainingData data) {
    Map<String, Usage> usages = new LinkedHashMap<>();
    for (Example example : data.train()) {
      int[] labels = innermostLabels(example);
      for (int i = 0; i < labels.length; i++) {
        Optional<String> entry =
            VectorsConfig.spellings(example.words().get(i)).stream()
                .filter(entries::contains)
                .findFirst();
        if (entry.isPresent()) {
          Usage usage = usages.computeIfAbsent(entry.get(), e -> new Usage(data.labels().size()));
          usage.total++;
          if (labels[i] >= 0) {
            usage.byLabel[labels[i]]++;
          }
        }
      }
    }
    return usages;
  }

  /** A label for each word, or -1 outside all mentions. */
  private static int[] innermostLabels(Example example) {
    int[] labels = new int[example.words().size()];
    Arrays.fill(labels, -1);
    example.mentions().stream()
        .sorted(Comparator.comparingInt(span -> -span.length()))
        .forEachOrdered(span -> Arrays.fill(labels, span.start(), span.end(), span.label()));
    return labels;
  }

  private static double[] weightedMean(List<double[]> vectors, double[] weights) {
    double[] mean = new double[vectors.get(0).length];
    for (int row = 0; row < weights.length; row++) {
      for (int i = 0; i < mean.length; i++) {
        mean[i] += weights[row] * vectors.get(row)[i];
      }
    }
    return mean;
  }

  /** A vector's length mostly tells how frequent or how short its word is. */
  private static double[] unit(float[] vector) {
    double[] values = IntStream.range(0, vector.length).mapToDouble(i -> vector[i]).toArray();
    double length = new ArrayRealVector(values, false).getNorm();
    return length == 0 ? values : Arrays.stream(values).map(value -> value / length).toArray();
  }
}

package org.nestner.train.internal.policy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.CholeskyDecomposition;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;

/** Logistic regression with an L2 penalty of 1, by Newton's method. */
final class LogisticRegression {
  private static final int MOST_ITERATIONS = 50;
  private static final double TOLERANCE = 1e-9;

  @SuppressWarnings("ArrayRecordComponent")
  private record Case(double[] features, int[] nonZero, boolean positive) {}

  private final int size;
  private final List<Case> cases = new ArrayList<>();

  LogisticRegression(int size) {
    this.size = size;
  }

  void add(double[] features, boolean positive) {
    int[] nonZero = IntStream.range(0, size).filter(i -> features[i] != 0).toArray();
    cases.add(new Case(features, nonZero, positive));
  }

  double[] fit() {
    double[] weights = new double[size];
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
      double[] gradient = weights.clone();
      RealMatrix hessian = MatrixUtils.createRealIdentityMatrix(size);
      cases.forEach(item -> accumulate(item, weights, gradient, hessian));
      RealVector change =
          new CholeskyDecomposition(hessian).getSolver().solve(new ArrayRealVector(gradient));
      Arrays.setAll(weights, i -> weights[i] - change.getEntry(i));
      if (change.getLInfNorm() < TOLERANCE) {
        break;
      }
    }
    return weights;
  }

  private static void accumulate(
      Case item, double[] weights, double[] gradient, RealMatrix hessian) {
    double[] x = item.features();
    double logit = 0;
    for (int i : item.nonZero()) {
      logit += weights[i] * x[i];
    }
    double probability = 1 / (1 + Math.exp(-logit));
    for (int i : item.nonZero()) {
      gradient[i] += (probability - (item.positive() ? 1 : 0)) * x[i];
      for (int j : item.nonZero()) {
        // Multiplied in this order, the matrix is symmetric to the last bit.
        hessian.addToEntry(i, j, x[i] * x[j] * probability * (1 - probability));
      }
    }
  }
}

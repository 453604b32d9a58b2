package org.nestner.train.internal.policy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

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
    DMatrixRMaj weights = new DMatrixRMaj(size, 1);
    DMatrixRMaj change = new DMatrixRMaj(size, 1);
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
      DMatrixRMaj gradient = weights.copy();
      DMatrixRMaj hessian = CommonOps_DDRM.identity(size);
      cases.forEach(item -> accumulate(item, weights.data, gradient.data, hessian));
      CommonOps_DDRM.solveSPD(hessian, gradient, change);
      CommonOps_DDRM.subtractEquals(weights, change);
      if (CommonOps_DDRM.elementMaxAbs(change) < TOLERANCE) {
        break;
      }
    }
    return weights.data;
  }

  private static void accumulate(
      Case item, double[] weights, double[] gradient, DMatrixRMaj hessian) {
    double[] x = item.features();
    double logit = 0;
    for (int i : item.nonZero()) {
      logit += weights[i] * x[i];
    }
    double probability = 1 / (1 + Math.exp(-logit));
    for (int i : item.nonZero()) {
      gradient[i] += (probability - (item.positive() ? 1 : 0)) * x[i];
      for (int j : item.nonZero()) {
        hessian.add(i, j, probability * (1 - probability) * x[i] * x[j]);
      }
    }
  }
}

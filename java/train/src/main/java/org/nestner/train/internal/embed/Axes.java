package org.nestner.train.internal.embed;

import java.util.Arrays;
import org.hipparchus.linear.EigenDecompositionSymmetric;
import org.hipparchus.linear.RealMatrix;

/**
 * The main directions of a covariance matrix, strongest first.
 *
 * @param directions a unit column for each
 * @param variances the variance along each
 */
@SuppressWarnings("ArrayRecordComponent")
record Axes(RealMatrix directions, double[] variances) {
  static Axes of(RealMatrix covariance, int count) {
    // Rounding leaves a product of matrices not quite symmetric.
    RealMatrix symmetric = covariance.add(covariance.transpose()).scalarMultiply(0.5);
    EigenDecompositionSymmetric eigen = new EigenDecompositionSymmetric(symmetric);
    return new Axes(
        eigen.getV().getSubMatrix(0, symmetric.getRowDimension() - 1, 0, count - 1),
        Arrays.copyOf(eigen.getEigenvalues(), count));
  }
}

package org.nestner.train.internal.embed;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;
import org.nestner.NestnerException;

/**
 * The main directions of a covariance matrix, strongest first.
 *
 * @param directions a unit column for each
 * @param variances the variance along each
 */
@SuppressWarnings("ArrayRecordComponent")
record Axes(DMatrixRMaj directions, double[] variances) {
  static Axes of(DMatrixRMaj covariance, int count) {
    int size = covariance.numCols;
    EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(size, true, true);
    if (!eigen.decompose(covariance.copy())) {
      throw new NestnerException("The word vectors have no principal components.");
    }
    List<Integer> largestFirst =
        IntStream.range(0, size)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -eigen.getEigenvalue(i).real))
            .toList();
    Axes axes = new Axes(new DMatrixRMaj(size, count), new double[count]);
    for (int axis = 0; axis < count; axis++) {
      int index = largestFirst.get(axis);
      CommonOps_DDRM.insert(requireNonNull(eigen.getEigenVector(index)), axes.directions, 0, axis);
      axes.variances[axis] = eigen.getEigenvalue(index).real;
    }
    return axes;
  }
}

package org.nestner.train.internal.embed;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;
import org.nestner.NestnerException;

/** Cuts vectors down to their main directions. */
final class PrincipalComponents {
  private PrincipalComponents() {}

  /**
   * Each vector's first {@code width} components, or all it has, scaled to an overall deviation.
   */
  static List<float[]> of(List<float[]> vectors, int width, double deviation) {
    if (vectors.isEmpty()) {
      return List.of();
    }
    DMatrixRMaj centred = centred(vectors);
    DMatrixRMaj projected =
        CommonOps_DDRM.mult(centred, mainAxes(centred, Math.min(width, centred.numCols)), null);
    double spread = Math.sqrt(Arrays.stream(projected.data).map(x -> x * x).average().orElse(0));
    double scale = spread > 0 ? deviation / spread : 0;
    List<float[]> reduced = new ArrayList<>();
    for (int row = 0; row < projected.numRows; row++) {
      float[] vector = new float[projected.numCols];
      for (int i = 0; i < vector.length; i++) {
        vector[i] = (float) (scale * projected.get(row, i));
      }
      reduced.add(vector);
    }
    return reduced;
  }

  private static DMatrixRMaj centred(List<float[]> vectors) {
    DMatrixRMaj matrix = new DMatrixRMaj(vectors.size(), vectors.get(0).length);
    for (int column = 0; column < matrix.numCols; column++) {
      int at = column;
      double mean = vectors.stream().mapToDouble(vector -> vector[at]).average().orElse(0);
      for (int row = 0; row < matrix.numRows; row++) {
        matrix.set(row, column, vectors.get(row)[column] - mean);
      }
    }
    return matrix;
  }

  private static DMatrixRMaj mainAxes(DMatrixRMaj centred, int count) {
    int size = centred.numCols;
    EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(size, true, true);
    if (!eigen.decompose(CommonOps_DDRM.multTransA(centred, centred, null))) {
      throw new NestnerException("The word vectors have no principal components.");
    }
    List<Integer> largestFirst =
        IntStream.range(0, size)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -eigen.getEigenvalue(i).real))
            .toList();
    DMatrixRMaj axes = new DMatrixRMaj(size, count);
    for (int axis = 0; axis < count; axis++) {
      CommonOps_DDRM.insert(
          requireNonNull(eigen.getEigenVector(largestFirst.get(axis))), axes, 0, axis);
    }
    return axes;
  }
}

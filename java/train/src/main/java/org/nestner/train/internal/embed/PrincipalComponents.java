package org.nestner.train.internal.embed;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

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
    Axes axes =
        Axes.of(
            CommonOps_DDRM.multTransA(centred, centred, null), Math.min(width, centred.numCols));
    DMatrixRMaj projected = CommonOps_DDRM.mult(centred, axes.directions(), null);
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
}

package org.nestner.train.internal.embed;

import java.util.ArrayList;
import java.util.List;
import org.hipparchus.linear.BlockRealMatrix;
import org.hipparchus.linear.RealMatrix;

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
    RealMatrix centred = centred(vectors);
    Axes axes =
        Axes.of(centred.transposeMultiply(centred), Math.min(width, centred.getColumnDimension()));
    RealMatrix projected = centred.multiply(axes.directions());
    double spread =
        projected.getFrobeniusNorm()
            / Math.sqrt((double) vectors.size() * projected.getColumnDimension());
    double scale = spread > 0 ? deviation / spread : 0;
    List<float[]> reduced = new ArrayList<>();
    for (int row = 0; row < vectors.size(); row++) {
      float[] vector = new float[projected.getColumnDimension()];
      for (int i = 0; i < vector.length; i++) {
        vector[i] = (float) (scale * projected.getEntry(row, i));
      }
      reduced.add(vector);
    }
    return reduced;
  }

  private static RealMatrix centred(List<float[]> vectors) {
    RealMatrix matrix = new BlockRealMatrix(vectors.size(), vectors.get(0).length);
    for (int column = 0; column < matrix.getColumnDimension(); column++) {
      int at = column;
      double mean = vectors.stream().mapToDouble(vector -> vector[at]).average().orElse(0);
      for (int row = 0; row < vectors.size(); row++) {
        matrix.setEntry(row, column, vectors.get(row)[column] - mean);
      }
    }
    return matrix;
  }
}

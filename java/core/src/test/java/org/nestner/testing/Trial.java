package org.nestner.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import org.nestner.Precision;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;

/**
 * One conformance case: a fresh device and workspace, seeded inputs, and a NaN-proof comparison.
 */
public record Trial(
    Device device, Workspace workspace, Precision precision, SplittableRandom random) {
  /** Change it with {@code -Dtests.seed=N}. */
  public static final long SEED = Long.getLong("tests.seed", 1);

  /** Values drawn evenly from {@code -bound} to {@code bound}. */
  public static Matrix uniform(SplittableRandom random, int rows, int columns, double bound) {
    Matrix matrix = Matrix.zeros(rows, columns);
    for (int i = 0; i < matrix.values().length; i++) {
      matrix.values()[i] = (float) (bound * (2 * random.nextDouble() - 1));
    }
    return matrix;
  }

  public Matrix uniform(int rows, int columns, double bound) {
    return uniform(random, rows, columns, bound);
  }

  public Tensor upload(Matrix values) {
    return workspace.upload(values);
  }

  double byPrecision(double fp32, double fp16, double int8) {
    return switch (precision) {
      case FP32 -> fp32;
      case FP16 -> fp16;
      case INT8 -> int8;
    };
  }

  public void expect(Tensor actual, double[][] expected, double tolerance) {
    Matrix found = workspace.download(actual);
    assertThat(List.of(found.rows(), found.columns()))
        .containsExactly(expected.length, expected[0].length);
    for (int row = 0; row < found.rows(); row++) {
      for (int column = 0; column < found.columns(); column++) {
        // Written so that NaN fails.
        if (!(Math.abs(found.get(row, column) - expected[row][column]) <= tolerance)) {
          throw new AssertionError(
              "[%s][%s] is %s, not %s within %s"
                  .formatted(
                      row, column, found.get(row, column), expected[row][column], tolerance));
        }
      }
    }
  }
}

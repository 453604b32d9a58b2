package org.nestner.internal.model;

import java.nio.ByteBuffer;
import org.nestner.internal.backend.Matrix;

/** A table that stays in int8, at a quarter of its size in fp32. Immutable. */
public final class Int8Table {
  private final int columns;
  private final byte[] values;
  private final int offset;
  private final float[] scales;

  Int8Table(int columns, ByteBuffer values, float[] scales) {
    this.columns = columns;
    this.values = values.array();
    this.offset = values.arrayOffset();
    this.scales = scales;
  }

  /** Some rows, with the values that {@link Weights#matrix} gives them. */
  public Matrix rows(int[] rows) {
    Matrix result = Matrix.zeros(rows.length, columns);
    float[] into = result.values();
    for (int i = 0; i < rows.length; i++) {
      float scale = scales[rows[i]];
      int from = offset + rows[i] * columns;
      int to = i * columns;
      for (int column = 0; column < columns; column++) {
        into[to + column] = values[from + column] * scale;
      }
    }
    return result;
  }
}

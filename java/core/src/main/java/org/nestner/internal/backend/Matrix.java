package org.nestner.internal.backend;

import java.util.List;

/** A row-major fp32 matrix on the Java heap. The array is shared, not copied. */
@SuppressWarnings("ArrayRecordComponent")
public record Matrix(int rows, int columns, float[] values) {
  public Matrix {
    Shapes.requirePositive("rows", rows);
    Shapes.requirePositive("columns", columns);
    Shapes.requireEqual("values", values.length, (long) rows * columns);
  }

  public static Matrix zeros(int rows, int columns) {
    return new Matrix(rows, columns, new float[Math.multiplyExact(rows, columns)]);
  }

  /** A matrix of one row. */
  public static Matrix row(float[] values) {
    return new Matrix(1, values.length, values);
  }

  /** The rows of all parts, top to bottom. */
  public static Matrix stack(List<Matrix> parts) {
    int columns = parts.get(0).columns;
    Matrix whole = zeros(parts.stream().mapToInt(Matrix::rows).sum(), columns);
    int at = 0;
    for (Matrix part : parts) {
      Shapes.requireEqual("columns", part.columns, columns);
      System.arraycopy(part.values, 0, whole.values, at, part.values.length);
      at += part.values.length;
    }
    return whole;
  }

  public float get(int row, int column) {
    return values[row * columns + column];
  }

  /** A copy of the columns from {@code from} up to {@code to}. */
  public Matrix columnRange(int from, int to) {
    Matrix part = zeros(rows, to - from);
    for (int row = 0; row < rows; row++) {
      System.arraycopy(values, row * columns + from, part.values, row * part.columns, part.columns);
    }
    return part;
  }

  public Matrix transposed() {
    Matrix result = zeros(columns, rows);
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        result.values[column * rows + row] = values[row * columns + column];
      }
    }
    return result;
  }
}

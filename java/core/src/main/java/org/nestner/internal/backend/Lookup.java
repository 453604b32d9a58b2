package org.nestner.internal.backend;

import java.util.Objects;

/**
 * One term of a gather: {@code width} columns of the listed source rows, starting at {@code
 * sourceColumn}, are added to the output, starting at {@code column}.
 */
public record Lookup(Tensor source, RowLists rows, int sourceColumn, int width, int column) {
  public Lookup {
    Shapes.requirePositive("lookup width", width);
    Objects.checkFromIndexSize(sourceColumn, width, source.width());
    Objects.checkIndex(column, Integer.MAX_VALUE);
    for (int index : rows.indices()) {
      Objects.checkIndex(index, source.rows());
    }
  }

  /** Whole source rows, into the first columns of the output. */
  public static Lookup of(Tensor source, RowLists rows) {
    return new Lookup(source, rows, 0, source.width(), 0);
  }

  /** The same lookup, further right in the output. */
  public Lookup shifted(int columns) {
    return new Lookup(source, rows, sourceColumn, width, column + columns);
  }
}

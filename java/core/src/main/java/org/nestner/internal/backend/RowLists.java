package org.nestner.internal.backend;

import java.util.Arrays;

/**
 * For each output row, the source rows that it adds up: {@code indices[offsets[row]]} up to {@code
 * indices[offsets[row + 1]]}. An empty list gives zeros. The arrays are shared, not copied.
 *
 * @param mean whether to divide each sum by the length of its list
 */
@SuppressWarnings("ArrayRecordComponent")
public record RowLists(int[] offsets, int[] indices, boolean mean) {
  public RowLists {
    Shapes.requirePositive("row lists", offsets.length - 1);
    Shapes.requireEqual("first offset", offsets[0], 0);
    Shapes.requireEqual("last offset", offsets[offsets.length - 1], indices.length);
    for (int row = 1; row < offsets.length; row++) {
      if (offsets[row] < offsets[row - 1]) {
        throw new IllegalArgumentException("Offsets decrease at row " + row);
      }
    }
  }

  /** One source row for each output row. */
  public static RowLists single(int... indices) {
    int[] offsets = new int[indices.length + 1];
    Arrays.setAll(offsets, row -> row);
    return new RowLists(offsets, indices, false);
  }

  /** The first rows of the source, in order. */
  public static RowLists all(int rows) {
    int[] offsets = new int[rows + 1];
    Arrays.setAll(offsets, row -> row);
    return new RowLists(offsets, Arrays.copyOf(offsets, rows), false);
  }

  public int count() {
    return offsets.length - 1;
  }
}

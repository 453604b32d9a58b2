package org.nestner.cuda.internal;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.nestner.Precision;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.model.Half;

/**
 * Packs weights into the layouts that {@code panel.cuh} describes.
 *
 * @param count the panels of each matrix
 * @param columns at least the matrices' own; the rest are zeros
 * @param sourceRow for each packed row the matrix's, or any other number for a row of zeros
 */
record Panels(int count, int columns, IntUnaryOperator sourceRow) {
  static final int ROWS = 32;

  private static final int CHUNK_COLUMNS = 32;
  private static final int LANES = 32;

  /** Whether to pack in fp16. Weights too large for it stay in fp32 rather than overflow. */
  static boolean inHalves(List<Matrix> matrices, Precision precision) {
    return precision == Precision.FP16 && matrices.stream().allMatch(Panels::fitsHalves);
  }

  /** Packs matrices one after the other, a panel at a time, and returns their address. */
  long upload(List<Matrix> matrices, boolean halves, WeightStore store) {
    int paddedColumns = Grid.cover(columns, CHUNK_COLUMNS) * CHUNK_COLUMNS;
    int[] words = new int[ROWS * paddedColumns / (halves ? 2 : 1)];
    long panelBytes = (long) Integer.BYTES * words.length;
    return store.add(
        panelBytes * count * matrices.size(),
        (queue, address) -> {
          float[][] rows = new float[ROWS][paddedColumns];
          for (int panel = 0; panel < count * matrices.size(); panel++) {
            copyRows(matrices.get(panel / count), panel % count, rows);
            if (halves) {
              packFragments(rows, words);
            } else {
              Arrays.setAll(words, i -> Float.floatToRawIntBits(rows[i % ROWS][i / ROWS]));
            }
            queue.upload(address + panel * panelBytes, words);
          }
        });
  }

  private void copyRows(Matrix matrix, int panel, float[][] into) {
    for (int row = 0; row < ROWS; row++) {
      int source = sourceRow.applyAsInt(panel * ROWS + row);
      Arrays.fill(into[row], 0);
      if (source >= 0 && source < matrix.rows()) {
        System.arraycopy(
            matrix.values(), source * matrix.columns(), into[row], 0, matrix.columns());
      }
    }
  }

  private static void packFragments(float[][] rows, int[] words) {
    int at = 0;
    for (int chunk = 0; chunk < rows[0].length; chunk += CHUNK_COLUMNS) {
      for (int operand = 0; operand < 4; operand++) {
        for (int lane = 0; lane < LANES; lane++) {
          for (int register = 0; register < 4; register++) {
            float[] row = rows[16 * (operand / 2) + 8 * (register % 2) + lane / 4];
            int column = chunk + 8 * (lane % 4) + 4 * (operand % 2) + 2 * (register / 2);
            words[at++] =
                (Half.fromFloat(row[column]) & 0xFFFF) | (Half.fromFloat(row[column + 1]) << 16);
          }
        }
      }
    }
  }

  private static boolean fitsHalves(Matrix matrix) {
    for (float value : matrix.values()) {
      if (Math.abs(value) > Half.MAX_VALUE) {
        return false;
      }
    }
    return true;
  }
}

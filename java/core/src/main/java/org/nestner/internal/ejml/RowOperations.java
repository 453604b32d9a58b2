package org.nestner.internal.ejml;

import org.jspecify.annotations.Nullable;
import org.nestner.internal.backend.LayerNorm;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Tensor;

/** The operations that need no product. */
final class RowOperations {
  private RowOperations() {}

  static void addRows(Lookup lookup, HeapTensor output) {
    float[] source = HeapTensor.valuesOf(lookup.source());
    int[] offsets = lookup.rows().offsets();
    int[] indices = lookup.rows().indices();
    for (int row = 0; row < output.rows(); row++) {
      float share = lookup.rows().mean() ? 1f / (offsets[row + 1] - offsets[row]) : 1;
      int to = row * output.width() + lookup.column();
      for (int i = offsets[row]; i < offsets[row + 1]; i++) {
        int from = indices[i] * lookup.source().width() + lookup.sourceColumn();
        for (int column = 0; column < lookup.width(); column++) {
          output.values[to + column] += share * source[from + column];
        }
      }
    }
  }

  static HeapTensor addLayerNorm(Tensor input, @Nullable Tensor residual, LayerNorm norm) {
    int width = input.width();
    HeapTensor output = new HeapTensor(input.rows(), width);
    float[] values = output.values;
    System.arraycopy(HeapTensor.valuesOf(input), 0, values, 0, values.length);
    if (residual != null) {
      float[] added = HeapTensor.valuesOf(residual);
      for (int i = 0; i < values.length; i++) {
        values[i] += added[i];
      }
    }
    float[] gain = HeapTensor.valuesOf(norm.gain());
    float[] bias = HeapTensor.valuesOf(norm.bias());
    for (int at = 0; at < values.length; at += width) {
      double total = 0;
      for (int i = 0; i < width; i++) {
        total += values[at + i];
      }
      double mean = total / width;
      double squares = 0;
      for (int i = 0; i < width; i++) {
        squares += (values[at + i] - mean) * (values[at + i] - mean);
      }
      double scale = 1 / Math.sqrt(squares / width + norm.epsilon());
      for (int i = 0; i < width; i++) {
        values[at + i] = (float) ((values[at + i] - mean) * scale * gain[i] + bias[i]);
      }
    }
    return output;
  }
}

package org.nestner.internal.ejml;

import org.jspecify.annotations.Nullable;
import org.nestner.internal.backend.Formula;
import org.nestner.internal.backend.LayerNorm;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Sequences;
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

  static HeapTensor rotate(Tensor qkv, Tensor angles, Sequences sequences) {
    HeapTensor output = new HeapTensor(qkv.rows(), qkv.width());
    float[] input = HeapTensor.valuesOf(qkv);
    float[] table = HeapTensor.valuesOf(angles);
    int half = angles.width() / 2;
    System.arraycopy(input, 0, output.values, 0, input.length);
    for (int s = 0; s < sequences.count(); s++) {
      for (int position = 0; position < sequences.length(s); position++) {
        for (int pair = 0; pair < qkv.width() / 3; pair++) {
          int at =
              (sequences.start(s) + position) * qkv.width() + pair / half * 2 * half + pair % half;
          float cosine = table[position * 2 * half + pair % half];
          float sine = table[position * 2 * half + half + pair % half];
          output.values[at] = input[at] * cosine - input[at + half] * sine;
          output.values[at + half] = input[at + half] * cosine + input[at] * sine;
        }
      }
    }
    return output;
  }

  static HeapTensor spanScores(
      Tensor starts, Tensor ends, Tensor labels, int longest, Sequences sequences) {
    int width = starts.width();
    int count = labels.rows() / sequences.count();
    HeapTensor output = new HeapTensor(starts.rows(), Math.multiplyExact(longest, count));
    float[] ofStarts = HeapTensor.valuesOf(starts);
    float[] ofEnds = HeapTensor.valuesOf(ends);
    float[] weights = HeapTensor.valuesOf(labels);
    for (int s = 0; s < sequences.count(); s++) {
      for (int first = sequences.start(s); first < sequences.end(s); first++) {
        for (int score = 0; score < Math.min(longest, sequences.end(s) - first) * count; score++) {
          int end = (first + score / count) * width;
          int label = (s * count + score % count) * (width + 1);
          float sum = weights[label + width];
          for (int i = 0; i < width; i++) {
            sum += Math.max(0, ofStarts[first * width + i] + ofEnds[end + i]) * weights[label + i];
          }
          output.values[first * longest * count + score] = sum;
        }
      }
    }
    return output;
  }

  static HeapTensor combine(Formula formula, Tensor first, Tensor second, float limit) {
    int width = second.width();
    HeapTensor output = new HeapTensor(second.rows(), width);
    float[] a = HeapTensor.valuesOf(first);
    float[] b = HeapTensor.valuesOf(second);
    for (int i = 0; i < b.length; i++) {
      int at = i / width * first.width() + i % width;
      double value =
          switch (formula) {
            case SUM -> a[at] + b[i];
            case PRODUCT -> a[at] * b[i];
            case MAXIMUM -> Math.max(a[at], b[i]);
            case HIGHWAY ->
                Nonlinear.sigmoid(a[at + width]) * b[i]
                    + Nonlinear.sigmoid(-a[at + width]) * Math.max(0, a[at]);
            case NEXT_CELL ->
                Nonlinear.sigmoid(a[at + width]) * b[i]
                    + Nonlinear.sigmoid(a[at]) * Nonlinear.tanh(a[at + 2 * width]);
            case CELL_OUTPUT -> Nonlinear.sigmoid(a[at + 3 * width]) * Nonlinear.tanh(b[i]);
          };
      output.values[i] = (float) Math.max(-limit, Math.min(limit, value));
    }
    return output;
  }
}

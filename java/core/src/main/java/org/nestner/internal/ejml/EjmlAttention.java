package org.nestner.internal.ejml;

import org.ejml.data.FMatrixRMaj;
import org.ejml.dense.row.CommonOps_FDRM;

/** Scaled dot-product attention. */
final class EjmlAttention {
  private EjmlAttention() {}

  /** One head over one sequence; its queries begin at {@code column}. */
  static FMatrixRMaj head(HeapTensor qkv, int start, int length, int column, int headWidth) {
    int width = qkv.width() / 3;
    FMatrixRMaj queries = qkv.block(start, length, column, headWidth);
    FMatrixRMaj keys = qkv.block(start, length, width + column, headWidth);
    FMatrixRMaj values = qkv.block(start, length, 2 * width + column, headWidth);
    FMatrixRMaj weights = CommonOps_FDRM.multTransB(queries, keys, null);
    CommonOps_FDRM.divide(weights, (float) Math.sqrt(headWidth));
    for (int row = 0; row < length; row++) {
      softmax(weights.data, row * length, (row + 1) * length);
    }
    return CommonOps_FDRM.mult(weights, values, null);
  }

  private static void softmax(float[] scores, int from, int to) {
    float largest = Float.NEGATIVE_INFINITY;
    for (int i = from; i < to; i++) {
      largest = Math.max(largest, scores[i]);
    }
    float total = 0;
    for (int i = from; i < to; i++) {
      scores[i] = (float) Math.exp(scores[i] - largest);
      total += scores[i];
    }
    for (int i = from; i < to; i++) {
      scores[i] /= total;
    }
  }
}

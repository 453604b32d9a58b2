package org.nestner.internal.ejml;

import org.ejml.data.FMatrixRMaj;
import org.ejml.dense.row.CommonOps_FDRM;
import org.nestner.internal.backend.Attention;

/** Scaled dot-product attention. */
final class EjmlAttention {
  private EjmlAttention() {}

  /** One head over one sequence; its queries begin at {@code column}. */
  static FMatrixRMaj head(HeapTensor qkv, int start, int length, int column, Attention attention) {
    int width = qkv.width() / 3;
    int headWidth = width / attention.heads();
    FMatrixRMaj queries = qkv.block(start, length, column, headWidth);
    FMatrixRMaj keys = qkv.block(start, length, width + column, headWidth);
    FMatrixRMaj values = qkv.block(start, length, 2 * width + column, headWidth);
    FMatrixRMaj weights = CommonOps_FDRM.multTransB(queries, keys, null);
    if (attention.relative() instanceof HeapTensor table) {
      int nearest = table.rows() / 2 - (length - 1);
      FMatrixRMaj ofKeys =
          CommonOps_FDRM.multTransB(
              keys, table.block(nearest, 2 * length - 1, column, headWidth), null);
      FMatrixRMaj ofQueries =
          CommonOps_FDRM.multTransB(
              queries, table.block(nearest, 2 * length - 1, width + column, headWidth), null);
      for (int query = 0; query < length; query++) {
        for (int key = 0; key < length; key++) {
          int distance = query - key + length - 1;
          weights.add(query, key, ofQueries.get(query, distance) + ofKeys.get(key, distance));
        }
      }
    }
    CommonOps_FDRM.scale(attention.scale(), weights);
    for (int query = 0; query < length; query++) {
      for (int key = 0; key < length; key++) {
        if (Math.abs(query - key) > attention.reach()) {
          weights.set(query, key, Float.NEGATIVE_INFINITY);
        }
      }
      softmax(weights.data, query * length, (query + 1) * length);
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

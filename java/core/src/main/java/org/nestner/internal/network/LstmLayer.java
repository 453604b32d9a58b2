package org.nestner.internal.network;

import org.ejml.data.FMatrixRMaj;
import org.ejml.dense.row.CommonOps_FDRM;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;

/**
 * An LSTM layer as it is loaded. The input side is still on the host, because networks split it or
 * fold it into a table.
 *
 * @param input the input weights of all directions, stacked
 * @param bias the sum of both biases
 */
@SuppressWarnings("ArrayRecordComponent")
public record LstmLayer(Matrix input, float[] bias, Lstm recurrence) {
  /** How {@code nn.LSTM} ends the names of one layer's and direction's tensors. */
  public static String suffix(int layer, int direction) {
    return "_l" + layer + (direction == 0 ? "" : "_reverse");
  }

  /** The gate inputs of each row of an embedding table, which turns a product into a look-up. */
  public Matrix gatesOf(Matrix embeddings) {
    FMatrixRMaj gates = new FMatrixRMaj(embeddings.rows(), bias.length);
    for (int row = 0; row < embeddings.rows(); row++) {
      System.arraycopy(bias, 0, gates.data, row * bias.length, bias.length);
    }
    CommonOps_FDRM.multAddTransB(
        FMatrixRMaj.wrap(embeddings.rows(), embeddings.columns(), embeddings.values()),
        FMatrixRMaj.wrap(input.rows(), input.columns(), input.values()),
        gates);
    return new Matrix(gates.numRows, gates.numCols, gates.data);
  }
}

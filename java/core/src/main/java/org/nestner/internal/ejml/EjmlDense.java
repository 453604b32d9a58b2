package org.nestner.internal.ejml;

import org.ejml.data.FMatrixRMaj;
import org.ejml.dense.row.CommonOps_FDRM;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Dense;

/** A linear layer. */
final class EjmlDense implements Dense {
  private final FMatrixRMaj weights;
  private final float[] bias;

  EjmlDense(FMatrixRMaj weights, float[] bias) {
    this.weights = weights;
    this.bias = bias;
  }

  @Override
  public int inputs() {
    return weights.numRows;
  }

  @Override
  public int outputs() {
    return weights.numCols;
  }

  FMatrixRMaj apply(FMatrixRMaj input, Activation activation) {
    FMatrixRMaj output = CommonOps_FDRM.mult(input, weights, null);
    for (int row = 0, at = 0; row < output.numRows; row++) {
      for (int column = 0; column < bias.length; column++, at++) {
        output.data[at] = Nonlinear.apply(activation, output.data[at] + bias[column]);
      }
    }
    return output;
  }
}

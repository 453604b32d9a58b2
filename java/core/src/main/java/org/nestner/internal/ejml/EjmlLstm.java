package org.nestner.internal.ejml;

import java.util.List;
import org.ejml.data.FMatrixRMaj;
import org.ejml.dense.row.CommonOps_FDRM;
import org.nestner.internal.backend.Lstm;

/** The recurrence of an LSTM layer. */
record EjmlLstm(List<FMatrixRMaj> recurrent, Lstm.Directions directions) implements Lstm {
  @Override
  public int hidden() {
    return recurrent.get(0).numRows;
  }

  /** Runs one direction over one sequence. */
  void run(int direction, HeapTensor gates, int start, int length, HeapTensor output) {
    int hidden = hidden();
    FMatrixRMaj state = new FMatrixRMaj(1, hidden);
    FMatrixRMaj sums = new FMatrixRMaj(1, GATES * hidden);
    float[] sum = sums.data;
    float[] cell = new float[hidden];
    for (int step = 0; step < length; step++) {
      int row = start + (directions.isBackward(direction) ? length - 1 - step : step);
      System.arraycopy(
          gates.values, row * gates.width() + direction * sum.length, sum, 0, sum.length);
      if (step > 0) {
        CommonOps_FDRM.multAdd(state, recurrent.get(direction), sums);
      }
      for (int unit = 0; unit < hidden; unit++) {
        double written = Nonlinear.sigmoid(sum[unit]) * Nonlinear.tanh(sum[2 * hidden + unit]);
        cell[unit] = (float) (Nonlinear.sigmoid(sum[hidden + unit]) * cell[unit] + written);
        state.data[unit] =
            (float) (Nonlinear.sigmoid(sum[3 * hidden + unit]) * Nonlinear.tanh(cell[unit]));
      }
      System.arraycopy(
          state.data, 0, output.values, row * output.width() + direction * hidden, hidden);
    }
  }
}

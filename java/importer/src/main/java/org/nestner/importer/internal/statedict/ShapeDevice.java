package org.nestner.importer.internal.statedict;

import java.util.List;
import org.nestner.Precision;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.CrfScores;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;

/** A device that keeps no weights. Loading a network on it checks every name and shape. */
final class ShapeDevice extends Device {
  private record DenseShape(int inputs, int outputs) implements Dense {}

  private record LstmShape(int hidden, Directions directions) implements Lstm {}

  private record CrfShape(CrfScores hostScores) implements Crf {}

  @Override
  public String description() {
    return "shapes only";
  }

  @Override
  public int batchWords() {
    return 1;
  }

  @Override
  public Workspace newWorkspace() {
    throw new UnsupportedOperationException("This device computes nothing");
  }

  @Override
  public Tensor constant(Matrix values) {
    return new Tensor(values.rows(), values.columns()) {
      @Override
      protected void release() {}
    };
  }

  @Override
  public Crf crf(CrfScores scores) {
    return new CrfShape(scores);
  }

  @Override
  public void close() {}

  @Override
  protected Dense packDense(Matrix weights, float[] bias, Precision precision) {
    return new DenseShape(weights.columns(), weights.rows());
  }

  @Override
  protected Lstm packLstm(List<Matrix> recurrent, Lstm.Directions directions, Precision precision) {
    return new LstmShape(recurrent.get(0).columns(), directions);
  }
}

package org.nestner.internal.ejml;

import java.util.List;
import org.ejml.data.FMatrixRMaj;
import org.nestner.Precision;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.CrfScores;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.backend.Workspace;

/** Weights on the Java heap, stored inputs by outputs, the layout that EJML multiplies fastest. */
final class EjmlDevice extends Device {
  private final Workers workers;

  EjmlDevice(Workers workers) {
    this.workers = workers;
  }

  @Override
  public String description() {
    return "pure Java";
  }

  @Override
  public int batchWords() {
    return 256;
  }

  @Override
  public long cacheBytes() {
    return 8 << 20;
  }

  @Override
  public Workspace newWorkspace() {
    return new EjmlWorkspace(workers);
  }

  @Override
  public Tensor constant(Matrix values) {
    return HeapTensor.copyOf(values);
  }

  @Override
  public Crf crf(CrfScores scores) {
    return new PlainCrf(scores);
  }

  @Override
  protected Dense packDense(Matrix weights, float[] bias, Precision precision) {
    return new EjmlDense(inputsByOutputs(weights), bias.clone());
  }

  @Override
  protected Lstm packLstm(List<Matrix> recurrent, Lstm.Directions directions, Precision precision) {
    return new EjmlLstm(recurrent.stream().map(EjmlDevice::inputsByOutputs).toList(), directions);
  }

  @Override
  public void close() {}

  private static FMatrixRMaj inputsByOutputs(Matrix weights) {
    return FMatrixRMaj.wrap(weights.columns(), weights.rows(), weights.transposed().values());
  }
}

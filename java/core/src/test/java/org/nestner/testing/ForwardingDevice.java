package org.nestner.testing;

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

/** Passes every call on to another device. Tests and benchmarks override what they watch. */
public class ForwardingDevice extends Device {
  private final Device inner;

  public ForwardingDevice(Device inner) {
    this.inner = inner;
  }

  @Override
  public String description() {
    return inner.description();
  }

  @Override
  public int batchWords() {
    return inner.batchWords();
  }

  @Override
  public int concurrentBatches() {
    return inner.concurrentBatches();
  }

  @Override
  public long cacheBytes() {
    return inner.cacheBytes();
  }

  @Override
  public Workspace newWorkspace() {
    return inner.newWorkspace();
  }

  @Override
  public Tensor constant(Matrix values) {
    return inner.constant(values);
  }

  @Override
  public Crf crf(CrfScores scores) {
    return inner.crf(scores);
  }

  @Override
  public void close() {
    inner.close();
  }

  @Override
  protected Dense packDense(Matrix weights, float[] bias, Precision precision) {
    return inner.dense(weights, bias, precision);
  }

  @Override
  protected Lstm packLstm(List<Matrix> recurrent, Lstm.Directions directions, Precision precision) {
    return inner.lstm(recurrent, directions, precision);
  }
}

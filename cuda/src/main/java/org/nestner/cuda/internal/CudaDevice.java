package org.nestner.cuda.internal;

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

/** A model's weights on one GPU. */
final class CudaDevice extends Device {
  private final Gpu gpu;
  private final Settings settings;
  private final DeviceMemory memory;
  private final WeightStore store;
  private boolean closed;

  private CudaDevice(Gpu gpu, Settings settings) {
    this.gpu = gpu;
    this.settings = settings;
    memory = new DeviceMemory(gpu, settings.ceilingBytes());
    store = new WeightStore(memory, new DeviceQueue(gpu));
  }

  /** Takes over {@code gpu}, even if it fails. */
  static CudaDevice on(Gpu gpu, Settings settings) {
    try {
      return new CudaDevice(gpu, settings);
    } catch (RuntimeException e) {
      gpu.close();
      throw e;
    }
  }

  @Override
  public String description() {
    return gpu.description();
  }

  @Override
  public int batchWords() {
    return store.plan().words();
  }

  @Override
  public int concurrentBatches() {
    return store.plan().batches();
  }

  @Override
  public Workspace newWorkspace() {
    DeviceQueue queue = new DeviceQueue(gpu);
    long keptBytes = store.plan().workspaceBytes();
    return new CudaWorkspace(
        queue, new DeviceArena(queue, memory, keptBytes, settings.recyclesMemory()));
  }

  @Override
  public Tensor constant(Matrix values) {
    return new DeviceTensor(
        values.rows(), values.columns(), store.add(values.values()), tensor -> {});
  }

  @Override
  public Crf crf(CrfScores scores) {
    return CudaCrf.upload(scores, store);
  }

  @Override
  protected Dense packDense(Matrix weights, float[] bias, Precision precision) {
    return CudaDense.upload(weights, bias, precision, store);
  }

  @Override
  protected Lstm packLstm(List<Matrix> recurrent, Lstm.Directions directions, Precision precision) {
    LstmPlan plan =
        LstmPlan.of(
            recurrent.get(0).columns(),
            directions.count(),
            Panels.inHalves(recurrent, precision),
            settings.usesClusters() && gpu.has(Kernel.LSTM_CLUSTER),
            gpu.multiprocessors());
    return CudaLstm.upload(recurrent, directions, plan, store);
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      try (gpu) {
        store.close();
      }
    }
  }
}

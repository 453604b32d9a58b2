package org.nestner.cuda.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;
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
  private int batchSentences = Integer.MAX_VALUE;
  private boolean closed;

  private CudaDevice(Gpu gpu, Settings settings) {
    this.gpu = gpu;
    this.settings = settings;
    memory = new DeviceMemory(gpu, settings.ceilingBytes());
    store = new WeightStore(memory, new DeviceQueue(gpu, false));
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
  public int batchSentences() {
    return batchSentences;
  }

  @Override
  public boolean queuesWork() {
    return true;
  }

  @Override
  public int concurrentBatches() {
    return store.plan().batches();
  }

  @Override
  public Workspace newWorkspace() {
    DeviceQueue queue = new DeviceQueue(gpu, settings.has(Settings.Feature.GRAPHS));
    long keptBytes = store.plan().workspaceBytes();
    return new CudaWorkspace(
        queue, new DeviceArena(queue, memory, keptBytes, settings.has(Settings.Feature.RECYCLING)));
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
    return CudaDense.upload(
        weights,
        bias,
        precision,
        store,
        new Tiling(
            settings.has(Settings.Feature.FULL_GRIDS) ? gpu.multiprocessors() : Tiling.FEW_BLOCKS,
            settings.has(Settings.Feature.PIPELINED_PRODUCT)));
  }

  @Override
  protected Lstm packLstm(List<Matrix> recurrent, Lstm.Directions directions, Precision precision) {
    LstmPlan plan =
        LstmPlan.of(
            recurrent.get(0).columns(),
            directions.count(),
            Panels.inHalves(recurrent, precision),
            clusterKernel(),
            gpu.multiprocessors());
    batchSentences = Math.min(batchSentences, plan.wave());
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

  private @Nullable Kernel clusterKernel() {
    if (!settings.has(Settings.Feature.CLUSTERS) || !gpu.has(Kernel.LSTM_CLUSTER)) {
      return null;
    }
    return settings.has(Settings.Feature.ASYNC_LSTM)
        ? Kernel.LSTM_CLUSTER_ASYNC
        : Kernel.LSTM_CLUSTER;
  }
}

package org.nestner.internal.simd;

import java.util.List;
import java.util.function.UnaryOperator;
import org.nestner.Precision;
import org.nestner.internal.Names;
import org.nestner.internal.backend.Allocator;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.CrfScores;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.backend.Workspace;

/** Weights packed for one instruction level. */
final class SimdDevice extends Device {
  private final Level level;
  private final Workers workers;
  private final Allocator heap;
  private final UnaryOperator<Allocator> pooling;
  private final Arena weights;

  /**
   * {@code pooling} gives each workspace its allocator; tests skip the pool to guard exact sizes.
   */
  SimdDevice(Level level, Workers workers, Allocator heap, UnaryOperator<Allocator> pooling) {
    this.level = level;
    this.workers = workers;
    this.heap = heap;
    this.pooling = pooling;
    this.weights = new Arena(heap);
  }

  @Override
  public String description() {
    return Names.of(level);
  }

  @Override
  public int batchWords() {
    return 512;
  }

  /** Then a layer's states stay in a core's own cache, or near it. */
  @Override
  public int transformerBatchWords() {
    return 160;
  }

  @Override
  public long cacheBytes() {
    return 8 << 20;
  }

  @Override
  public Workspace newWorkspace() {
    return new SimdWorkspace(level.code(), workers, pooling.apply(heap));
  }

  @Override
  public Tensor constant(Matrix values) {
    return weights.copyOf(values);
  }

  @Override
  public Crf crf(CrfScores scores) {
    return new PackedCrf(level.code(), scores, weights);
  }

  @Override
  protected Dense packDense(Matrix matrix, float[] bias, Precision precision) {
    return new PackedDense(level.code(), code(precision), matrix, bias, weights);
  }

  @Override
  protected Lstm packLstm(List<Matrix> recurrent, Lstm.Directions directions, Precision precision) {
    return new PackedLstm(level.code(), code(precision), recurrent, directions, weights);
  }

  @Override
  public void close() {
    weights.freeAll();
  }

  static int code(Precision precision) {
    return switch (precision) {
      case FP32 -> 0;
      case FP16 -> 1;
      case INT8 -> 2;
    };
  }
}

package org.nestner.cuda.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Attention;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.Decoded;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Formula;
import org.nestner.internal.backend.KernelCodes;
import org.nestner.internal.backend.LayerNorm;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;

/** Queues operations on a stream of its own, so the work of two workspaces overlaps. */
final class CudaWorkspace extends Workspace {
  private static final int ATTENTION_QUERIES = 32;
  private static final int ATTENTION_COLUMNS = 64;

  private final DeviceQueue queue;
  private final DeviceArena arena;
  private boolean closed;

  CudaWorkspace(DeviceQueue queue, DeviceArena arena) {
    this.queue = queue;
    this.arena = arena;
  }

  @Override
  public Tensor upload(Matrix values) {
    DeviceTensor tensor = arena.tensor(values.rows(), values.columns());
    queue.upload(tensor.address, values.values());
    return tensor;
  }

  @Override
  protected Matrix runDownload(Tensor tensor) {
    Matrix values = Matrix.zeros(tensor.rows(), tensor.width());
    queue.download(DeviceTensor.address(tensor), values.values());
    return values;
  }

  @Override
  protected Tensor runGather(List<Lookup> lookups, int rows, int width) {
    DeviceTensor output = arena.tensor(rows, width);
    Gather.run(lookups, output.address, width, arena, queue);
    return output;
  }

  @Override
  protected void runCopy(Tensor source, Tensor target, int firstRow) {
    Lookup all = Lookup.of(source, RowLists.all(source.rows()));
    long first = DeviceTensor.address(target) + DeviceTensor.bytes(firstRow, target.width());
    Gather.run(List.of(all), first, source.width(), arena, queue);
  }

  @Override
  protected Tensor runLinear(Tensor input, Dense dense, Activation activation) {
    return ((CudaDense) dense).run(input, activation, arena, queue);
  }

  @Override
  protected Tensor runLstm(Tensor gates, Lstm lstm, Sequences sequences) {
    return ((CudaLstm) lstm).run(gates, sequences, arena, queue);
  }

  @Override
  protected Tensor runAddLayerNorm(Tensor input, @Nullable Tensor residual, LayerNorm norm) {
    DeviceTensor output = arena.tensor(input.rows(), input.width());
    queue.launch(
        Kernel.ADD_LAYER_NORM,
        Kernel.ADD_LAYER_NORM.grid(input.rows(), 1, 1),
        DeviceTensor.address(input),
        residual == null ? 0 : DeviceTensor.address(residual),
        DeviceTensor.address(norm.gain()),
        DeviceTensor.address(norm.bias()),
        output.address,
        input.width(),
        Float.floatToRawIntBits(norm.epsilon()));
    return output;
  }

  @Override
  protected Tensor runAttention(Tensor qkv, Attention attention, Sequences sequences) {
    int heads = attention.heads();
    DeviceTensor output = arena.tensor(qkv.rows(), qkv.width() / 3);
    int headWidth = output.width() / heads;
    int tiles = Grid.cover(sequences.longest(), ATTENTION_QUERIES);
    int slices = Grid.cover(headWidth, ATTENTION_COLUMNS);
    Tensor relative = attention.relative();
    Kernel kernel = relative == null ? Kernel.ATTENTION : Kernel.ATTENTION_RELATIVE;
    queue.launch(
        kernel,
        kernel.grid(Math.multiplyExact(sequences.count(), tiles), heads, slices),
        DeviceTensor.address(qkv),
        output.address,
        arena.spans(sequences),
        tiles,
        headWidth,
        Float.floatToRawIntBits(attention.scale()),
        attention.reach(),
        relative == null
            ? 0
            : DeviceTensor.address(relative)
                + DeviceTensor.bytes(relative.rows() / 2, relative.width()));
    return output;
  }

  @Override
  protected Tensor runRotate(Tensor qkv, Tensor angles, Sequences sequences) {
    DeviceTensor output = arena.tensor(qkv.rows(), qkv.width());
    queue.launch(
        Kernel.ROTATE,
        Kernel.ROTATE.grid(Math.multiplyExact(sequences.count(), sequences.longest()), 1, 1),
        DeviceTensor.address(qkv),
        DeviceTensor.address(angles),
        output.address,
        arena.spans(sequences),
        sequences.longest(),
        qkv.width() / 3,
        angles.width());
    return output;
  }

  @Override
  protected Tensor runSpanScores(
      Tensor starts, Tensor ends, Tensor labels, int longest, Sequences sequences) {
    int count = labels.rows() / sequences.count();
    DeviceTensor output = arena.tensor(starts.rows(), Math.multiplyExact(longest, count));
    try (DeviceTensor bounds = arena.copyOf(sequences.bounds())) {
      queue.launch(
          Kernel.SPAN_SCORES,
          Kernel.SPAN_SCORES.grid(Math.multiplyExact(sequences.count(), sequences.longest()), 1, 1),
          DeviceTensor.address(starts),
          DeviceTensor.address(ends),
          DeviceTensor.address(labels),
          output.address,
          bounds.address,
          sequences.longest(),
          starts.width(),
          count,
          longest);
    }
    return output;
  }

  @Override
  protected Tensor runCombine(Formula formula, Tensor first, Tensor second, float limit) {
    DeviceTensor output = arena.tensor(second.rows(), second.width());
    queue.launch(
        Kernel.COMBINE,
        Kernel.COMBINE.grid(second.rows(), Grid.cover(second.width(), Kernel.COMBINE.threads()), 1),
        DeviceTensor.address(first),
        DeviceTensor.address(second),
        output.address,
        KernelCodes.of(formula),
        first.width(),
        second.width(),
        Float.floatToRawIntBits(limit));
    return output;
  }

  @Override
  protected Decoded runCrf(Tensor emissions, Crf crf, Sequences sequences) {
    return ((CudaCrf) crf).run(emissions, sequences, arena, queue);
  }

  @Override
  public void await() {
    queue.await();
  }

  @Override
  public void reset() {
    arena.closeTensors();
    // After a batch that failed, queued work may still read another workspace's tensors.
    queue.await();
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      try (arena) {
        queue.close();
      }
    }
  }
}

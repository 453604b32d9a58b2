package org.nestner.internal.simd;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Allocator;
import org.nestner.internal.backend.Attention;
import org.nestner.internal.backend.BlockPool;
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
import org.nestner.internal.backend.Workers;
import org.nestner.internal.backend.Workspace;

/** Runs each operation at once, on the calling thread and any idle ones. */
final class SimdWorkspace extends Workspace {
  /** About what moving one float through memory costs, in multiply-adds of a product. */
  private static final int COPY_COST = 8;

  private final int level;
  private final Workers workers;
  private final Allocator allocator;
  private final Arena arena;

  SimdWorkspace(int level, Workers workers, Allocator allocator) {
    this.level = level;
    this.workers = workers;
    this.allocator = allocator;
    this.arena = new Arena(allocator);
  }

  @Override
  public Tensor upload(Matrix values) {
    return arena.copyOf(values);
  }

  @Override
  protected Matrix runDownload(Tensor tensor) {
    Matrix matrix = Matrix.zeros(tensor.rows(), tensor.width());
    Native.read(NativeTensor.address(tensor), matrix.values(), matrix.values().length);
    return matrix;
  }

  @Override
  protected Tensor runGather(List<Lookup> lookups, int rows, int width) {
    Tensor output = arena.tensor(rows, width);
    try (Arena.Block plan = arena.copyOf(GatherPlan.of(lookups))) {
      overRows(
          output,
          (from, to) ->
              Native.gather(
                  level,
                  plan.address,
                  lookups.size(),
                  from,
                  to,
                  NativeTensor.address(output),
                  width));
    }
    return output;
  }

  @Override
  protected void runCopy(Tensor source, Tensor target, int firstRow) {
    Native.copy(
        NativeTensor.address(source),
        NativeTensor.address(target, firstRow, 0),
        (long) Float.BYTES * source.rows() * source.width());
  }

  @Override
  protected Tensor runLinear(Tensor input, Dense dense, Activation activation) {
    return ((PackedDense) dense).run(input, activation, arena, workers);
  }

  @Override
  protected Tensor runLstm(Tensor gates, Lstm lstm, Sequences sequences) {
    return runLstmOfSum(List.of(Lookup.of(gates, RowLists.all(gates.rows()))), lstm, sequences);
  }

  @Override
  protected Tensor runLstmOfSum(List<Lookup> gates, Lstm lstm, Sequences sequences) {
    return ((PackedLstm) lstm).run(gates, sequences, arena, workers);
  }

  @Override
  protected Tensor runAddLayerNorm(Tensor input, @Nullable Tensor residual, LayerNorm norm) {
    Tensor output = arena.tensor(input.rows(), input.width());
    overRows(
        output,
        (from, to) ->
            Native.addLayerNorm(
                level,
                NativeTensor.address(input, from, 0),
                residual == null ? 0 : NativeTensor.address(residual, from, 0),
                NativeTensor.address(norm.gain()),
                NativeTensor.address(norm.bias()),
                norm.epsilon(),
                to - from,
                input.width(),
                NativeTensor.address(output, from, 0)));
    return output;
  }

  @Override
  protected Tensor runAttention(Tensor qkv, Attention attention, Sequences sequences) {
    int heads = attention.heads();
    int width = qkv.width() / 3;
    int longest = sequences.longest();
    Tensor relative = attention.relative();
    Tensor output = arena.tensor(qkv.rows(), width);
    int parts = workers.parts(2L * qkv.rows() * longest * width, heads);
    try (Arena.Shares scratch =
        arena.shares(
            parts, Native.attentionBytes(level, longest, width / heads, relative != null))) {
      workers.runParts(
          parts,
          part -> {
            for (int s = 0; s < sequences.count(); s++) {
              Native.attention(
                  level,
                  NativeTensor.address(qkv, sequences.start(s), 0),
                  sequences.length(s),
                  width,
                  width / heads,
                  attention.scale(),
                  attention.reach(),
                  relative == null ? 0 : NativeTensor.address(relative, relative.rows() / 2, 0),
                  Workers.boundary(heads, part, parts),
                  Workers.boundary(heads, part + 1, parts),
                  NativeTensor.address(output, sequences.start(s), 0),
                  scratch.of(part));
            }
          });
    }
    return output;
  }

  @Override
  protected Tensor runRotate(Tensor qkv, Tensor angles, Sequences sequences) {
    Tensor output = arena.tensor(qkv.rows(), qkv.width());
    overRows(
        output,
        (from, to) -> {
          for (int s = 0; s < sequences.count(); s++) {
            int first = Math.max(from, sequences.start(s));
            int rows = Math.min(to, sequences.end(s)) - first;
            if (rows > 0) {
              Native.rotate(
                  level,
                  NativeTensor.address(qkv, first, 0),
                  NativeTensor.address(angles, first - sequences.start(s), 0),
                  rows,
                  qkv.width() / 3,
                  angles.width(),
                  NativeTensor.address(output, first, 0));
            }
          }
        });
    return output;
  }

  @Override
  protected Tensor runSpanScores(
      Tensor starts, Tensor ends, Tensor labels, int longest, Sequences sequences) {
    int count = labels.rows() / sequences.count();
    Tensor output = arena.tensor(starts.rows(), Math.multiplyExact(longest, count));
    int rows = output.rows();
    // A multiply-add here also loads its weight, so it costs several of a product's.
    int parts = workers.parts(4L * rows * output.width() * starts.width(), rows);
    workers.runParts(
        parts,
        part -> {
          for (int s = 0; s < sequences.count(); s++) {
            int first = sequences.start(s);
            int from = Math.max(first, Workers.boundary(rows, part, parts));
            int to = Math.min(sequences.end(s), Workers.boundary(rows, part + 1, parts));
            if (from < to) {
              Native.spanScores(
                  level,
                  NativeTensor.address(starts, first, 0),
                  NativeTensor.address(ends, first, 0),
                  sequences.length(s),
                  starts.width(),
                  NativeTensor.address(labels, s * count, 0),
                  count,
                  longest,
                  from - first,
                  to - first,
                  NativeTensor.address(output, first, 0));
            }
          }
        });
    return output;
  }

  @Override
  protected Tensor runCombine(Formula formula, Tensor first, Tensor second, float limit) {
    Tensor output = arena.tensor(second.rows(), second.width());
    overRows(
        output,
        (from, to) ->
            Native.combine(
                level,
                KernelCodes.of(formula),
                NativeTensor.address(first, from, 0),
                NativeTensor.address(second, from, 0),
                limit,
                to - from,
                second.width(),
                NativeTensor.address(output, from, 0)));
    return output;
  }

  @Override
  protected Decoded runCrf(Tensor emissions, Crf crf, Sequences sequences) {
    return ((PackedCrf) crf).run(emissions, sequences, arena, workers);
  }

  @Override
  public void reset() {
    arena.freeAll();
  }

  @Override
  public void close() {
    reset();
    if (allocator instanceof BlockPool pool) {
      pool.close();
    }
  }

  private interface RowKernel {
    void run(int fromRow, int toRow);
  }

  private void overRows(Tensor output, RowKernel kernel) {
    int rows = output.rows();
    int parts = workers.parts((long) COPY_COST * rows * output.width(), rows);
    workers.runParts(
        parts,
        part ->
            kernel.run(
                Workers.boundary(rows, part, parts), Workers.boundary(rows, part + 1, parts)));
  }
}

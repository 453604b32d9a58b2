package org.nestner.internal.ejml;

import java.util.List;
import org.ejml.data.FMatrixRMaj;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Attention;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.Decoded;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Formula;
import org.nestner.internal.backend.LayerNorm;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.backend.Workspace;

/** Divides each operation among the threads. */
final class EjmlWorkspace extends Workspace {
  /** A multiply-add here costs about as much as this many in a vector kernel. */
  private static final int SLOWDOWN = 16;

  private final Workers workers;

  EjmlWorkspace(Workers workers) {
    this.workers = workers;
  }

  @Override
  public Tensor upload(Matrix values) {
    return HeapTensor.copyOf(values);
  }

  @Override
  protected Matrix runDownload(Tensor tensor) {
    return new Matrix(tensor.rows(), tensor.width(), HeapTensor.valuesOf(tensor).clone());
  }

  @Override
  protected Tensor runGather(List<Lookup> lookups, int rows, int width) {
    HeapTensor output = new HeapTensor(rows, width);
    lookups.forEach(lookup -> RowOperations.addRows(lookup, output));
    return output;
  }

  @Override
  protected void runCopy(Tensor source, Tensor target, int firstRow) {
    float[] values = HeapTensor.valuesOf(source);
    System.arraycopy(
        values, 0, HeapTensor.valuesOf(target), firstRow * target.width(), values.length);
  }

  @Override
  protected Tensor runLinear(Tensor input, Dense dense, Activation activation) {
    int rows = input.rows();
    HeapTensor output = new HeapTensor(rows, dense.outputs());
    int parts = workers.parts((long) SLOWDOWN * rows * dense.inputs() * dense.outputs(), rows);
    workers.runParts(
        parts,
        part -> {
          int first = Workers.boundary(rows, part, parts);
          int count = Workers.boundary(rows, part + 1, parts) - first;
          FMatrixRMaj block = ((HeapTensor) input).block(first, count, 0, input.width());
          output.setBlock(first, 0, ((EjmlDense) dense).apply(block, activation));
        });
    return output;
  }

  @Override
  protected Tensor runLstm(Tensor gates, Lstm lstm, Sequences sequences) {
    HeapTensor output = new HeapTensor(gates.rows(), lstm.outputs());
    int count = sequences.count();
    // EJML gains nothing from taller products, so each sequence and direction is its own part.
    workers.runParts(
        lstm.directions().count() * count,
        part -> {
          int start = sequences.start(part % count);
          int length = sequences.length(part % count);
          ((EjmlLstm) lstm).run(part / count, (HeapTensor) gates, start, length, output);
        });
    return output;
  }

  @Override
  protected Tensor runAddLayerNorm(Tensor input, @Nullable Tensor residual, LayerNorm norm) {
    return RowOperations.addLayerNorm(input, residual, norm);
  }

  @Override
  protected Tensor runAttention(Tensor qkv, Attention attention, Sequences sequences) {
    int heads = attention.heads();
    HeapTensor output = new HeapTensor(qkv.rows(), qkv.width() / 3);
    int headWidth = output.width() / heads;
    workers.runParts(
        sequences.count() * heads,
        part -> {
          int start = sequences.start(part / heads);
          int length = sequences.length(part / heads);
          int column = part % heads * headWidth;
          output.setBlock(
              start,
              column,
              EjmlAttention.head((HeapTensor) qkv, start, length, column, attention));
        });
    return output;
  }

  @Override
  protected Tensor runRotate(Tensor qkv, Tensor angles, Sequences sequences) {
    return RowOperations.rotate(qkv, angles, sequences);
  }

  @Override
  protected Tensor runSpanScores(
      Tensor starts, Tensor ends, Tensor labels, int longest, Sequences sequences) {
    return RowOperations.spanScores(starts, ends, labels, longest, sequences);
  }

  @Override
  protected Tensor runCombine(Formula formula, Tensor first, Tensor second, float limit) {
    return RowOperations.combine(formula, first, second, limit);
  }

  @Override
  protected Decoded runCrf(Tensor emissions, Crf crf, Sequences sequences) {
    return ((PlainCrf) crf).decode(HeapTensor.valuesOf(emissions), sequences);
  }

  @Override
  public void reset() {}

  @Override
  public void close() {}
}

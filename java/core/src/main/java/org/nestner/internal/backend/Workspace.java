package org.nestner.internal.backend;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs operations in order and owns the tensors that they return. One thread uses it at a time.
 *
 * <p>Rows are packed, {@code [words, width]} with {@link Sequences} as bounds, never padded. An
 * operation may only be queued: {@link #crf}, {@link #download} and {@link #await} wait. Host
 * arrays are copied before a call returns. On a CPU backend, an output row never depends on the
 * other sequences of its batch or on the number of threads.
 */
public abstract class Workspace implements AutoCloseable {
  /** Copies host values in. */
  public abstract Tensor upload(Matrix values);

  /** Waits, and copies a tensor out. */
  public final Matrix download(Tensor tensor) {
    tensor.requireOpen();
    return runDownload(tensor);
  }

  /**
   * Looks up, concatenates, sums or pools rows: the result starts as zeros and each lookup, in
   * order, adds its rows into its columns. It is as wide as the lookups reach.
   */
  public final Tensor gather(List<Lookup> lookups) {
    Shapes.requirePositive("lookups", lookups.size());
    int rows = lookups.get(0).rows().count();
    int width = 0;
    for (Lookup lookup : lookups) {
      lookup.source().requireOpen();
      Shapes.requireEqual("lookup rows", lookup.rows().count(), rows);
      width = Math.max(width, Math.addExact(lookup.column(), lookup.width()));
    }
    return runGather(lookups, rows, width);
  }

  /**
   * Overwrites rows of {@code target}, from {@code firstRow} on, with those of another tensor. No
   * other workspace may use those rows until this one has waited.
   */
  public final void copy(Tensor source, Tensor target, int firstRow) {
    source.requireOpen();
    target.requireOpen();
    Shapes.requireEqual("copied width", source.width(), target.width());
    Objects.checkFromIndexSize(firstRow, source.rows(), target.rows());
    runCopy(source, target, firstRow);
  }

  /** Computes {@code activation(input * weights^T + bias)}. */
  public final Tensor linear(Tensor input, Dense dense, Activation activation) {
    input.requireOpen();
    Shapes.requireEqual("linear input width", input.width(), dense.inputs());
    return runLinear(input, dense, activation);
  }

  /**
   * Runs an LSTM layer over whole sequences, from a zero state.
   *
   * @param gates {@code [rows, directions * 4 * hidden]}: the input product plus both biases
   * @return {@code [rows, directions * hidden]}, forward first
   */
  public final Tensor lstm(Tensor gates, Lstm lstm, Sequences sequences) {
    requireRows(gates, sequences);
    Shapes.requireEqual("gate width", gates.width(), (long) Lstm.GATES * lstm.outputs());
    return runLstm(gates, lstm, sequences);
  }

  /** Like {@link #lstm}, for gates that are sums of whole rows, and need not be gathered first. */
  public final Tensor lstmOfSum(List<Lookup> gates, Lstm lstm, Sequences sequences) {
    Shapes.requirePositive("lookups", gates.size());
    for (Lookup term : gates) {
      term.source().requireOpen();
      Shapes.requireEqual("lookup rows", term.rows().count(), sequences.rows());
      Shapes.requireEqual("gate width", term.width(), (long) Lstm.GATES * lstm.outputs());
      if (term.column() != 0 || term.rows().mean()) {
        throw new IllegalArgumentException("Gates must be plain sums of whole rows");
      }
    }
    return runLstmOfSum(gates, lstm, sequences);
  }

  /** Computes the layer norm of each row of {@code input + residual}. */
  public final Tensor addLayerNorm(Tensor input, @Nullable Tensor residual, LayerNorm norm) {
    input.requireOpen();
    Shapes.requireEqual("layer norm width", input.width(), norm.gain().width());
    if (residual != null) {
      residual.requireOpen();
      Shapes.requireEqual("residual rows", residual.rows(), input.rows());
      Shapes.requireEqual("residual width", residual.width(), input.width());
    }
    return runAddLayerNorm(input, residual, norm);
  }

  /**
   * Runs attention for each head, within each sequence.
   *
   * @param qkv {@code [rows, 3 * width]}: all heads' queries, then their keys, then their values
   * @return {@code [rows, width]}
   */
  public final Tensor attention(Tensor qkv, Attention attention, Sequences sequences) {
    requireRows(qkv, sequences);
    Shapes.requireEqual("width left over by the heads", qkv.width() % (3 * attention.heads()), 0);
    Tensor relative = attention.relative();
    if (relative != null) {
      relative.requireOpen();
      Shapes.requireEqual("relative width", relative.width(), qkv.width() / 3 * 2L);
      Shapes.requireEqual("relative rows beside an even number", relative.rows() % 2, 1);
      Objects.checkIndex(sequences.longest() - 1, relative.rows() / 2 + 1);
    }
    return runAttention(qkv, attention, sequences);
  }

  /**
   * Gives queries and keys rotary positions, and copies the values. Column {@code i} of a head's
   * first half turns with column {@code i} of its second.
   *
   * @param angles for each position in a sequence, the cosines and then the sines: one head's width
   */
  public final Tensor rotate(Tensor qkv, Tensor angles, Sequences sequences) {
    requireRows(qkv, sequences);
    angles.requireOpen();
    Shapes.requireEqual("angles left over by the pairs", angles.width() % 2, 0);
    Shapes.requireEqual("width left over by the heads", qkv.width() % (3 * angles.width()), 0);
    Objects.checkIndex(sequences.longest() - 1, angles.rows());
    return runRotate(qkv, angles, sequences);
  }

  /** Applies a formula element by element. The result has the shape of {@code second}. */
  public final Tensor combine(Formula formula, Tensor first, Tensor second) {
    return combine(formula, first, second, Float.POSITIVE_INFINITY);
  }

  /** The same, with each result held within {@code limit} of zero. */
  public final Tensor combine(Formula formula, Tensor first, Tensor second, float limit) {
    first.requireOpen();
    second.requireOpen();
    Shapes.requireEqual("combined rows", first.rows(), second.rows());
    Shapes.requireEqual("combined width", first.width(), (long) formula.parts() * second.width());
    return runCombine(formula, first, second, limit);
  }

  /**
   * Scores every span of up to {@code longest} rows for each label of its sequence, as {@code
   * relu(starts[first] + ends[last]) . weights + bias}.
   *
   * @param labels equally many rows for each sequence, in turn: the weights, then the bias
   * @return a row for each first word: for each length from 1, a score for each label. A span that
   *     would pass the end of its sequence has zeros.
   */
  public final Tensor spanScores(
      Tensor starts, Tensor ends, Tensor labels, int longest, Sequences sequences) {
    requireRows(starts, sequences);
    requireRows(ends, sequences);
    labels.requireOpen();
    Shapes.requirePositive("longest span", longest);
    Shapes.requireEqual("width of the ends", ends.width(), starts.width());
    Shapes.requireEqual("width of the labels", labels.width(), starts.width() + 1L);
    Shapes.requireEqual("labels left over by the sequences", labels.rows() % sequences.count(), 0);
    return runSpanScores(starts, ends, labels, longest, sequences);
  }

  /** Runs Viterbi and forward-backward over {@code [rows, tags]} emissions, and waits. */
  public final Decoded crf(Tensor emissions, Crf crf, Sequences sequences) {
    requireRows(emissions, sequences);
    Shapes.requireEqual("emission width", emissions.width(), crf.tags());
    return runCrf(emissions, crf, sequences);
  }

  /** Waits for queued work, after which other workspaces may read this one's tensors. */
  public void await() {}

  /** Closes every tensor that is still open, keeping the memory for the next batch. */
  public abstract void reset();

  /** Frees all memory. Closing twice is harmless. */
  @Override
  public abstract void close();

  protected abstract Matrix runDownload(Tensor tensor);

  protected abstract Tensor runGather(List<Lookup> lookups, int rows, int width);

  protected abstract void runCopy(Tensor source, Tensor target, int firstRow);

  protected abstract Tensor runLinear(Tensor input, Dense dense, Activation activation);

  protected abstract Tensor runLstm(Tensor gates, Lstm lstm, Sequences sequences);

  protected Tensor runLstmOfSum(List<Lookup> gates, Lstm lstm, Sequences sequences) {
    try (Tensor sum = gather(gates)) {
      return runLstm(sum, lstm, sequences);
    }
  }

  protected abstract Tensor runAddLayerNorm(
      Tensor input, @Nullable Tensor residual, LayerNorm norm);

  protected abstract Tensor runAttention(Tensor qkv, Attention attention, Sequences sequences);

  protected abstract Tensor runRotate(Tensor qkv, Tensor angles, Sequences sequences);

  protected abstract Tensor runCombine(Formula formula, Tensor first, Tensor second, float limit);

  protected abstract Tensor runSpanScores(
      Tensor starts, Tensor ends, Tensor labels, int longest, Sequences sequences);

  protected abstract Decoded runCrf(Tensor emissions, Crf crf, Sequences sequences);

  private static void requireRows(Tensor tensor, Sequences sequences) {
    tensor.requireOpen();
    Shapes.requireEqual("rows", tensor.rows(), sequences.rows());
  }
}

package org.nestner.testing;

import java.util.List;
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
import org.nestner.internal.backend.Workspace;

/** Passes every call on to another workspace. Tests and benchmarks override what they watch. */
public class ForwardingWorkspace extends Workspace {
  private final Workspace inner;

  public ForwardingWorkspace(Workspace inner) {
    this.inner = inner;
  }

  @Override
  public Tensor upload(Matrix values) {
    return inner.upload(values);
  }

  @Override
  public void await() {
    inner.await();
  }

  @Override
  public void reset() {
    inner.reset();
  }

  @Override
  public void close() {
    inner.close();
  }

  @Override
  protected Matrix runDownload(Tensor tensor) {
    return inner.download(tensor);
  }

  @Override
  protected Tensor runGather(List<Lookup> lookups, int rows, int width) {
    return inner.gather(lookups);
  }

  @Override
  protected void runCopy(Tensor source, Tensor target, int firstRow) {
    inner.copy(source, target, firstRow);
  }

  @Override
  protected Tensor runLinear(Tensor input, Dense dense, Activation activation) {
    return inner.linear(input, dense, activation);
  }

  @Override
  protected Tensor runLstm(Tensor gates, Lstm lstm, Sequences sequences) {
    return inner.lstm(gates, lstm, sequences);
  }

  @Override
  protected Tensor runAddLayerNorm(Tensor input, @Nullable Tensor residual, LayerNorm norm) {
    return inner.addLayerNorm(input, residual, norm);
  }

  @Override
  protected Tensor runAttention(Tensor qkv, Attention attention, Sequences sequences) {
    return inner.attention(qkv, attention, sequences);
  }

  @Override
  protected Tensor runRotate(Tensor qkv, Tensor angles, Sequences sequences) {
    return inner.rotate(qkv, angles, sequences);
  }

  @Override
  protected Tensor runSpanScores(
      Tensor starts, Tensor ends, Tensor labels, int longest, Sequences sequences) {
    return inner.spanScores(starts, ends, labels, longest, sequences);
  }

  @Override
  protected Tensor runCombine(Formula formula, Tensor first, Tensor second, float limit) {
    return inner.combine(formula, first, second, limit);
  }

  @Override
  protected Decoded runCrf(Tensor emissions, Crf crf, Sequences sequences) {
    return inner.crf(emissions, crf, sequences);
  }
}

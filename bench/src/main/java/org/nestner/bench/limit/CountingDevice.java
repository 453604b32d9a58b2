package org.nestner.bench.limit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.Precision;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.CrfScores;
import org.nestner.internal.backend.Decoded;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.LayerNorm;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;

/** Notes the products that are made on another device. Use it from one thread. */
public final class CountingDevice extends Device {
  private final Device inner;
  private final IdentityHashMap<Object, Precision> precisions = new IdentityHashMap<>();
  private final List<Work> work = new ArrayList<>();
  private long weightBytes;

  public CountingDevice(Device inner) {
    this.inner = inner;
  }

  /** The work since the last call. */
  public List<Work> drain() {
    List<Work> done = List.copyOf(work);
    work.clear();
    return done;
  }

  /** The size of all matrices that products read. */
  public long weightBytes() {
    return weightBytes;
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
  public long cacheBytes() {
    return inner.cacheBytes();
  }

  @Override
  public Workspace newWorkspace() {
    return new Counter(inner.newWorkspace());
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
    return noted(inner.dense(weights, bias, precision), weights.values().length, precision);
  }

  @Override
  protected Lstm packLstm(List<Matrix> recurrent, Lstm.Directions directions, Precision precision) {
    long weights = (long) recurrent.size() * recurrent.get(0).values().length;
    return noted(inner.lstm(recurrent, directions, precision), weights, precision);
  }

  private <T> T noted(T layer, long weights, Precision precision) {
    precisions.put(layer, precision);
    weightBytes += weights * bytesEach(precision);
    return layer;
  }

  private static int bytesEach(Precision precision) {
    return switch (precision) {
      case FP32 -> 4;
      case FP16 -> 2;
      case INT8 -> 1;
    };
  }

  private final class Counter extends Workspace {
    private final Workspace real;

    Counter(Workspace real) {
      this.real = real;
    }

    @Override
    protected Tensor runLinear(Tensor input, Dense dense, Activation activation) {
      Precision precision = requireNonNull(precisions.get(dense));
      long weights = (long) dense.inputs() * dense.outputs();
      work.add(new Work(precision, weights * input.rows(), weights * bytesEach(precision), 0));
      return real.linear(input, dense, activation);
    }

    @Override
    protected Tensor runLstm(Tensor gates, Lstm lstm, Sequences sequences) {
      Precision precision = requireNonNull(precisions.get(lstm));
      long weights = (long) Lstm.GATES * lstm.hidden() * lstm.outputs();
      long bytes = weights * bytesEach(precision);
      // A first step has no state to multiply.
      work.add(
          new Work(
              precision,
              weights * (sequences.rows() - sequences.count()),
              bytes * (sequences.longest() - 1),
              bytes / lstm.directions().count()));
      return real.lstm(gates, lstm, sequences);
    }

    @Override
    protected Tensor runAttention(Tensor qkv, int heads, Sequences sequences) {
      for (int s = 0; s < sequences.count(); s++) {
        long pairs = (long) sequences.length(s) * sequences.length(s);
        work.add(new Work(Precision.FP32, 2 * pairs * qkv.width() / 3, 0, 0));
      }
      return real.attention(qkv, heads, sequences);
    }

    @Override
    public Tensor upload(Matrix values) {
      return real.upload(values);
    }

    @Override
    protected Matrix runDownload(Tensor tensor) {
      return real.download(tensor);
    }

    @Override
    protected Tensor runGather(List<Lookup> lookups, int rows, int width) {
      return real.gather(lookups);
    }

    @Override
    protected void runCopy(Tensor source, Tensor target, int firstRow) {
      real.copy(source, target, firstRow);
    }

    @Override
    protected Tensor runAddLayerNorm(Tensor input, @Nullable Tensor residual, LayerNorm norm) {
      return real.addLayerNorm(input, residual, norm);
    }

    @Override
    protected Decoded runCrf(Tensor emissions, Crf crf, Sequences sequences) {
      return real.crf(emissions, crf, sequences);
    }

    @Override
    public void await() {
      real.await();
    }

    @Override
    public void reset() {
      real.reset();
    }

    @Override
    public void close() {
      real.close();
    }
  }
}

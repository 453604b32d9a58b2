package org.nestner.bench.limit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.nestner.Precision;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Attention;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.testing.ForwardingDevice;
import org.nestner.testing.ForwardingWorkspace;

/** Notes the products that are made on another device. Use it from one thread. */
public final class CountingDevice extends ForwardingDevice {
  private final IdentityHashMap<Object, Precision> precisions = new IdentityHashMap<>();
  private final List<Work> work = new ArrayList<>();
  private long weightBytes;

  public CountingDevice(Device inner) {
    super(inner);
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
  public Workspace newWorkspace() {
    return new Counter(super.newWorkspace());
  }

  @Override
  protected Dense packDense(Matrix weights, float[] bias, Precision precision) {
    return noted(super.packDense(weights, bias, precision), weights.values().length, precision);
  }

  @Override
  protected Lstm packLstm(List<Matrix> recurrent, Lstm.Directions directions, Precision precision) {
    long weights = (long) recurrent.size() * recurrent.get(0).values().length;
    return noted(super.packLstm(recurrent, directions, precision), weights, precision);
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

  private final class Counter extends ForwardingWorkspace {

    Counter(Workspace real) {
      super(real);
    }

    @Override
    protected Tensor runLinear(Tensor input, Dense dense, Activation activation) {
      Precision precision = requireNonNull(precisions.get(dense));
      long weights = (long) dense.inputs() * dense.outputs();
      work.add(new Work(precision, weights * input.rows(), weights * bytesEach(precision), 0));
      return super.runLinear(input, dense, activation);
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
      return super.runLstm(gates, lstm, sequences);
    }

    @Override
    protected Tensor runAttention(Tensor qkv, Attention attention, Sequences sequences) {
      for (int s = 0; s < sequences.count(); s++) {
        long pairs = (long) sequences.length(s) * sequences.length(s);
        work.add(new Work(Precision.FP32, 2 * pairs * qkv.width() / 3, 0, 0));
      }
      return super.runAttention(qkv, attention, sequences);
    }
  }
}

package org.nestner.bench;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.nestner.Precision;
import org.nestner.bench.limit.Work;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.simd.Level;
import org.nestner.internal.simd.Probes;

/** Measures the machine's peak rates for all threads together, as they are needed. */
public final class Ceilings implements AutoCloseable {
  /**
   * The least time that some work can take: for each operation, that of its arithmetic or of
   * reading its weights, whichever is longer.
   */
  public record Limit(double arithmeticSeconds, double bandwidthSeconds) {
    public double seconds() {
      return arithmeticSeconds + bandwidthSeconds;
    }

    public String binding() {
      return arithmeticSeconds >= bandwidthSeconds ? "arithmetic" : "bandwidth";
    }
  }

  /** Up to this size a thread has a direction's weights to itself; larger ones are shared out. */
  private static final long LARGEST_OWN_BYTES = 2 << 20;

  private static final long PEAK_ROUNDS = 200_000;
  private static final long BYTES_A_TRIAL = 200 << 20;
  private static final long MEASURING_NANOS = 500_000_000;

  private final Level level = Level.chosen();
  private final Workers workers = new Workers(Rig.THREADS);
  private final Map<Precision, Double> multiplyAddRates = new EnumMap<>(Precision.class);
  private final Map<Long, Double> readRates = new HashMap<>();

  public Limit limit(List<Work> work, long modelBytes) {
    double arithmetic = 0;
    double bandwidth = 0;
    for (Work one : work) {
      double computing =
          (double) one.multiplyAdds()
              / multiplyAddRates.computeIfAbsent(one.precision(), this::multiplyAddRate);
      long live = one.reusedBytes() == 0 ? modelBytes : one.reusedBytes();
      long eachThread = live <= LARGEST_OWN_BYTES ? live : live / Rig.THREADS;
      double reading = (double) one.bytes() / readRates.computeIfAbsent(eachThread, this::readRate);
      arithmetic += computing >= reading ? computing : 0;
      bandwidth += computing >= reading ? 0 : reading;
    }
    return new Limit(arithmetic, bandwidth);
  }

  @Override
  public void close() {
    workers.close();
  }

  private double multiplyAddRate(Precision precision) {
    return Rig.THREADS * bestRate(() -> Probes.multiplyAdds(level, precision, PEAK_ROUNDS));
  }

  private double readRate(long bytes) {
    int rounds = (int) Math.max(2, BYTES_A_TRIAL / bytes);
    try (Rig rig = new Rig("simd-fp32")) {
      Matrix zeros = Matrix.zeros(1, (int) (bytes / Float.BYTES));
      List<Tensor> blocks =
          Stream.generate(() -> rig.device.constant(zeros)).limit(Rig.THREADS).toList();
      return bestRate(
          () -> {
            workers.runTasks(Rig.THREADS, thread -> Probes.read(level, blocks.get(thread), rounds));
            return (double) bytes * rounds * Rig.THREADS;
          });
    }
  }

  /** The best of many trials, since a ceiling is what the machine does undisturbed. */
  private static double bestRate(DoubleSupplier trial) {
    double best = 0;
    for (long first = System.nanoTime(); System.nanoTime() - first < MEASURING_NANOS; ) {
      long started = System.nanoTime();
      double amount = trial.getAsDouble();
      best = Math.max(best, 1e9 * amount / (double) (System.nanoTime() - started));
    }
    return best;
  }
}

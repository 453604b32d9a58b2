package org.nestner.bench;

import java.util.concurrent.TimeUnit;
import org.nestner.internal.simd.Level;
import org.nestner.internal.simd.Probes;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Multiply-adds on registers alone: what the other benchmarks are a share of. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 1, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH fills the fields.
public class PeakBenchmark {
  private static final long ROUNDS = 100_000;

  @Param({"simd-int8", "simd-fp32"})
  public String engine;

  static double multiplyAdds(String engine) {
    return Probes.multiplyAdds(Level.chosen(), Rig.precision(engine), ROUNDS);
  }

  @Benchmark
  public double run() {
    return multiplyAdds(engine);
  }
}

package org.nestner.bench;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.nestner.bench.limit.ModelWork;
import org.nestner.internal.Names;
import org.nestner.internal.simd.Level;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * One JMH benchmark with its parameters, on one thread.
 *
 * @param work the multiply-adds of one operation, or what stands in for them
 */
record GuardedCase(
    String name, String benchmark, String engine, Map<String, String> parameters, double work) {
  private static final String INT8 = "simd-int8";
  private static final String FP32 = "simd-fp32";

  static List<GuardedCase> all() {
    List<GuardedCase> cases = new ArrayList<>();
    for (KernelBenchmark.Kernel kernel : KernelBenchmark.Kernel.values()) {
      for (String engine : kernel.hasWeights() ? List.of(INT8, FP32) : List.of(FP32)) {
        for (int sentences : kernel.hasWeights() ? List.of(1, 32) : List.of(1)) {
          cases.add(
              new GuardedCase(
                  "%s, %s, %s"
                      .formatted(
                          Names.of(kernel), engine, sentences == 1 ? "one sentence" : "batch"),
                  "KernelBenchmark.run",
                  engine,
                  Map.of("kernel", kernel.name(), "sentences", Integer.toString(sentences)),
                  (double) kernel.workARow * Rig.SENTENCE * sentences));
        }
      }
    }
    for (String model : List.of("genia", "english")) {
      double sentence =
          ModelWork.multiplyAdds(model, RecognizerBenchmark.texts(model))
              / RecognizerBenchmark.SENTENCES;
      Map<String, String> alone = Map.of("model", model, "threads", "1");
      cases.add(
          new GuardedCase(
              model + ", one sentence", "RecognizerBenchmark.oneAtATime", INT8, alone, sentence));
      cases.add(
          new GuardedCase(model + ", batch", "RecognizerBenchmark.batch", INT8, alone, sentence));
    }
    return cases;
  }

  static GuardedCase peak(String engine) {
    return new GuardedCase(
        "peak", "PeakBenchmark.run", engine, Map.of(), PeakBenchmark.multiplyAdds(engine));
  }

  /** Its work a second in its fastest iteration, since other tenants only ever slow one down. */
  double bestRate(int slowdownPercent) {
    boolean endToEnd = benchmark.startsWith("Recognizer");
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(benchmark + "$")
            .param("engine", engine)
            .param("slowdownPercent", Integer.toString(slowdownPercent))
            .jvmArgsPrepend("-Dnestner.simd.level=" + Names.of(Level.chosen()))
            .timeUnit(TimeUnit.SECONDS)
            .warmupIterations(1)
            .warmupTime(TimeValue.milliseconds(endToEnd ? 3000 : 200))
            .measurementIterations(40)
            .measurementTime(TimeValue.milliseconds(20))
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    parameters.forEach(options::param);
    try {
      Collection<IterationResult> iterations =
          new Runner(options.build()).runSingle().getAggregatedResult().getIterationResults();
      return work
          / iterations.stream()
              .mapToDouble(i -> i.getPrimaryResult().getScore())
              .min()
              .orElseThrow();
    } catch (RunnerException e) {
      throw new IllegalStateException("JMH failed in " + name, e);
    }
  }
}

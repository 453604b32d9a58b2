package org.nestner.bench;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.nestner.Recognizer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** A bundled model, from text of its own kind to mentions, in time a sentence. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@OperationsPerInvocation(RecognizerBenchmark.SENTENCES)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init") // JMH fills the fields.
public class RecognizerBenchmark {
  static final int SENTENCES = 32;

  @Param({"genia", "english"})
  public String model;

  @Param({"simd-int8", "simd-fp32", "ejml-fp32"})
  public String engine;

  @Param({"1", "2"})
  public int threads;

  private Recognizer recognizer;
  private List<String> texts;

  static Recognizer open(String model, String engine, int threads) {
    return Recognizer.builder(model)
        .backend(Rig.backend(engine))
        .precision(Rig.precision(engine))
        .threads(threads)
        .build();
  }

  static List<String> texts(String model) {
    List<String> sample = Sentences.of(model).builtIn();
    return IntStream.range(0, SENTENCES).mapToObj(i -> sample.get(i % sample.size())).toList();
  }

  @Setup
  public void load() {
    recognizer = open(model, engine, threads);
    texts = texts(model);
  }

  @TearDown
  public void close() {
    recognizer.close();
  }

  @Benchmark
  public void oneAtATime(Handicap handicap) {
    handicap.run(() -> texts.forEach(recognizer::recognize));
  }

  @Benchmark
  public void batch(Handicap handicap) {
    handicap.run(() -> recognizer.recognizeAll(texts));
  }
}

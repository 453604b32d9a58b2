package org.nestner.bench;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.nestner.Mention;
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

/** The bundled model from text to mentions, in time a sentence. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@OperationsPerInvocation(RecognizerBenchmark.SENTENCES)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init") // JMH fills the fields.
public class RecognizerBenchmark {
  static final int SENTENCES = 128;

  @Param({"simd-int8", "simd-fp32", "ejml-fp32"})
  public String engine;

  @Param({"1", "2"})
  public int threads;

  private Recognizer recognizer;
  private List<String> texts;

  static Recognizer open(String engine, int threads) {
    return Recognizer.builder("genia")
        .backend(Rig.backend(engine))
        .precision(Rig.precision(engine))
        .threads(threads)
        .build();
  }

  @Setup
  public void load() {
    recognizer = open(engine, threads);
    texts = Sentences.take(SENTENCES);
  }

  @TearDown
  public void close() {
    recognizer.close();
  }

  @Benchmark
  public int oneAtATime() {
    return texts.stream().mapToInt(text -> recognizer.recognize(text).size()).sum();
  }

  @Benchmark
  public List<List<Mention>> batch() {
    return recognizer.recognizeAll(texts);
  }
}

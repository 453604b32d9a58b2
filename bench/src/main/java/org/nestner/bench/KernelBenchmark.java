package org.nestner.bench;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.nestner.internal.backend.Attention;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.LayerNorm;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.nesting.Scheme;
import org.nestner.internal.nesting.TagSet;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Each operation of the seam on one thread, for one sentence and for a batch of 32. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH fills the fields.
public class KernelBenchmark {
  /** Each kernel at the size that the bundled model or a small transformer gives it. */
  public enum Kernel {
    GATHER(2 * 2048),
    LINEAR(512 * 2048),
    LSTM(256 * 2048),
    CRF(3 * 21 * 21),
    LAYER_NORM(3 * 384),
    ATTENTION(2 * Rig.SENTENCE * 384);

    /** Its multiply-adds, or its additions if it is no product. */
    final int workARow;

    Kernel(int workARow) {
      this.workARow = workARow;
    }

    boolean hasWeights() {
      return this == LINEAR || this == LSTM;
    }
  }

  @Param public Kernel kernel;

  @Param({"1", "32"})
  public int sentences;

  @Param({"simd-int8", "simd-fp16", "simd-fp32", "ejml-fp32"})
  public String engine;

  private Rig rig;
  private Runnable operation;

  @Setup
  public void open() {
    rig = new Rig(engine);
    Sequences bounds = Rig.sentences(sentences);
    operation =
        switch (kernel) {
          case GATHER -> gather(bounds.rows());
          case LINEAR -> rig.product(bounds.rows(), 512, 2048);
          case LSTM -> lstm(bounds);
          case CRF -> crf(bounds);
          case LAYER_NORM -> layerNorm(bounds.rows());
          case ATTENTION -> attention(bounds);
        };
  }

  @TearDown
  public void close() {
    rig.close();
  }

  @Benchmark
  public void run(Handicap handicap) {
    handicap.run(operation);
  }

  private Runnable gather(int rows) {
    List<Lookup> lookups =
        List.of(
            Lookup.of(rig.tensor(rows, 2048), RowLists.single(IntStream.range(0, rows).toArray())),
            Lookup.of(
                rig.tensor(22, 2048),
                RowLists.single(IntStream.range(0, rows).map(i -> i % 22).toArray())));
    return () -> rig.finish(rig.workspace.gather(lookups));
  }

  private Runnable lstm(Sequences bounds) {
    Tensor gates = rig.tensor(bounds.rows(), 2048);
    List<Matrix> recurrent = List.of(rig.matrix(1024, 256, 0.1), rig.matrix(1024, 256, 0.1));
    Lstm lstm = rig.device.lstm(recurrent, Lstm.Directions.BOTH, rig.precision);
    return () -> rig.finish(rig.workspace.lstm(gates, lstm, bounds));
  }

  private Runnable crf(Sequences bounds) {
    TagSet tags = new TagSet(Scheme.BIOES, 5);
    float[] edges = new float[tags.size()];
    Crf crf = rig.device.crf(tags.constrain(rig.matrix(tags.size(), tags.size(), 1), edges, edges));
    Tensor emissions = rig.workspace.upload(rig.matrix(bounds.rows(), tags.size(), 10));
    return () -> rig.workspace.crf(emissions, crf, bounds);
  }

  private Runnable layerNorm(int rows) {
    Tensor input = rig.tensor(rows, 384);
    Tensor residual = rig.tensor(rows, 384);
    LayerNorm norm = new LayerNorm(rig.tensor(1, 384), rig.tensor(1, 384), 1e-12f);
    return () -> rig.finish(rig.workspace.addLayerNorm(input, residual, norm));
  }

  private Runnable attention(Sequences bounds) {
    Tensor qkv = rig.tensor(bounds.rows(), 3 * 384);
    return () -> rig.finish(rig.workspace.attention(qkv, Attention.plain(12, 768), bounds));
  }
}

package org.nestner.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.nestner.cuda.internal.CudaConformanceTest.EXACT;
import static org.nestner.cuda.internal.CudaConformanceTest.EXACT_WITHOUT_CLUSTERS;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.Precision;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.CrfScores;
import org.nestner.internal.backend.Decoded;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.LayerNorm;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.ejml.EjmlProvider;
import org.nestner.internal.nesting.Scheme;
import org.nestner.internal.nesting.TagSet;
import org.nestner.testing.Reference;
import org.nestner.testing.Trial;

/**
 * Sizes at which the kernels take paths that the conformance suite does not reach, against the
 * pure-Java backend at that suite's tolerances. The GPU kit runs these too.
 */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class CudaLimitsTest {
  @ParameterizedTest
  @CsvSource({"129, 200, 128", "200, 67, 530"})
  void tiledProductCoversRaggedEdges(int rows, int inputs, int outputs) {
    expectAgreement(
        EXACT,
        Precision.FP16,
        1.5e-3 * Math.sqrt(inputs),
        trial -> {
          float[] bias = trial.uniform(1, outputs, 1).values();
          Dense dense =
              trial.device().dense(trial.uniform(outputs, inputs, 1), bias, trial.precision());
          return trial
              .workspace()
              .linear(trial.upload(trial.uniform(rows, inputs, 1)), dense, Activation.GELU);
        });
  }

  @Test
  void weightsTooLargeForHalvesStayExact() {
    expectAgreement(
        EXACT,
        Precision.FP16,
        0,
        trial -> {
          Dense dense =
              trial.device().dense(Matrix.row(new float[] {1e6f}), new float[1], trial.precision());
          return trial
              .workspace()
              .linear(trial.upload(Matrix.row(new float[] {2})), dense, Activation.NONE);
        });
  }

  /** With the larger counts, the teams of an H100 go round more than once. */
  @ParameterizedTest
  @CsvSource({
    "FP16, true, BOTH, 5, 2200, 3",
    "FP16, true, BOTH, 65, 290, 3",
    "FP16, false, BOTH, 65, 150, 3",
    "FP16, true, BOTH, 257, 37, 3",
    "FP32, true, BOTH, 19, 70, 4",
    "FP16, true, BACKWARD, 2048, 2, 2"
  })
  void lstmTakesManySequencesAndManyUnits(
      Precision precision,
      boolean clusters,
      Lstm.Directions directions,
      int hidden,
      int count,
      int longest) {
    // Few are of length 1, so that later rounds take steps too.
    Sequences sequences =
        Sequences.ofLengths(
            IntStream.range(0, count).map(i -> i % 50 == 1 ? 1 : 2 + i % (longest - 1)).toArray());
    expectAgreement(
        clusters ? EXACT : EXACT_WITHOUT_CLUSTERS,
        precision,
        precision == Precision.FP16 ? 2e-3 : 5e-6,
        trial -> {
          List<Matrix> recurrent =
              Stream.generate(() -> trial.uniform(4 * hidden, hidden, 1.5 / Math.sqrt(hidden)))
                  .limit(directions.count())
                  .toList();
          Matrix gates = trial.uniform(sequences.rows(), directions.count() * 4 * hidden, 3);
          Lstm lstm = trial.device().lstm(recurrent, directions, trial.precision());
          return trial.workspace().lstm(trial.upload(gates), lstm, sequences);
        });
  }

  @Test
  void layerNormReadsRowsWiderThanItsRegisters() {
    int width = 1301;
    expectAgreement(
        EXACT,
        Precision.FP32,
        5e-6,
        trial -> {
          Tensor gain = trial.device().constant(trial.uniform(1, width, 2));
          Tensor bias = trial.device().constant(trial.uniform(1, width, 1));
          Tensor input = trial.upload(trial.uniform(2, width, 3));
          Tensor residual = trial.upload(trial.uniform(2, width, 3));
          return trial.workspace().addLayerNorm(input, residual, new LayerNorm(gain, bias, 1e-5f));
        });
  }

  @Test
  void crfTakesMoreTagsThanABlockHasThreads() {
    TagSet tags = new TagSet(Scheme.BIOES, 130);
    int size = tags.size();
    Function<Trial, Decoded> decode =
        trial -> {
          CrfScores scores =
              tags.constrain(
                  trial.uniform(size, size, 2),
                  trial.uniform(1, size, 2).values(),
                  trial.uniform(1, size, 2).values());
          Tensor emissions = trial.upload(trial.uniform(3, size, 8));
          return trial
              .workspace()
              .crf(emissions, trial.device().crf(scores), Sequences.ofLengths(3));
        };
    Decoded expected = onCpu(decode);
    Decoded found = on(CudaProvider.open(EXACT), Precision.FP32, decode);
    assertThat(found.tags()).containsExactly(expected.tags());
    assertThat(found.confidences()).containsExactly(expected.confidences(), within(5e-5f));
  }

  @Test
  void tensorLargerThanTheStagingMemorySurvivesARoundTrip() {
    expectAgreement(EXACT, Precision.FP32, 0, trial -> trial.upload(trial.uniform(1201, 1000, 1)));
  }

  private static void expectAgreement(
      Settings settings, Precision precision, double tolerance, Function<Trial, Tensor> operation) {
    double[][] expected =
        onCpu(trial -> Reference.of(trial.workspace().download(operation.apply(trial))));
    try (Device device = CudaProvider.open(settings);
        Workspace workspace = device.newWorkspace()) {
      Trial trial = new Trial(device, workspace, precision, new SplittableRandom(Trial.SEED));
      trial.expect(operation.apply(trial), expected, tolerance);
    }
  }

  private static <T> T onCpu(Function<Trial, T> work) {
    try (Workers workers = new Workers(1)) {
      return on(new EjmlProvider().open(workers), Precision.FP32, work);
    }
  }

  private static <T> T on(Device device, Precision precision, Function<Trial, T> work) {
    try (device;
        Workspace workspace = device.newWorkspace()) {
      return work.apply(new Trial(device, workspace, precision, new SplittableRandom(Trial.SEED)));
    }
  }
}

package org.nestner.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.Precision;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.testing.Trial;

/**
 * The kernels that are off by default, apart so that their failure on a GPU spoils no other result.
 */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class TrialKernelsTest {
  @ParameterizedTest
  @CsvSource({"129, 40, 256", "70, 200, 515", "200, 1, 130"})
  void pipelinedProductGivesTheBitsOfTheUsualOne(int rows, int inputs, int outputs) {
    expectTheSame(
        (device, workspace) -> {
          SplittableRandom random = new SplittableRandom(Trial.SEED);
          Dense dense =
              device.dense(
                  Trial.uniform(random, outputs, inputs, 1), new float[outputs], Precision.FP16);
          return workspace.linear(
              workspace.upload(Trial.uniform(random, rows, inputs, 1)), dense, Activation.GELU);
        });
  }

  @ParameterizedTest
  @CsvSource({"65, 1", "96, 11", "256, 19"})
  void asyncLstmGivesTheBitsOfTheUsualOne(int hidden, int count) {
    expectTheSame(
        (device, workspace) -> {
          SplittableRandom random = new SplittableRandom(Trial.SEED);
          Sequences sequences =
              Sequences.ofLengths(IntStream.range(0, count).map(i -> 5 - i % 5).toArray());
          Matrix weights = Trial.uniform(random, Lstm.GATES * hidden, hidden, 0.2);
          Lstm lstm = device.lstm(List.of(weights, weights), Lstm.Directions.BOTH, Precision.FP16);
          return workspace.lstm(
              workspace.upload(Trial.uniform(random, sequences.rows(), 2 * weights.rows(), 1)),
              lstm,
              sequences);
        });
  }

  private static void expectTheSame(BiFunction<Device, Workspace, Tensor> work) {
    List<float[]> results = new ArrayList<>();
    for (Settings settings :
        List.of(CudaConformanceTest.EXACT, CudaConformanceTest.EXACT_WITH_TRIALS)) {
      try (Device device = CudaProvider.open(settings);
          Workspace workspace = device.newWorkspace()) {
        results.add(workspace.download(work.apply(device, workspace)).values());
      }
    }
    assertThat(results.get(1)).containsExactly(results.get(0));
  }
}

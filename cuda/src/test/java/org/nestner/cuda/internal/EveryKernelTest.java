package org.nestner.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.within;
import static org.nestner.cuda.internal.CudaConformanceTest.EXACT;
import static org.nestner.cuda.internal.CudaConformanceTest.EXACT_WITHOUT_CLUSTERS;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.Precision;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.engine.SelfCheck;
import org.nestner.testing.Trial;

/** Launches every kernel in few, small calls. The GPU kit runs this under compute-sanitizer. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class EveryKernelTest {
  @ParameterizedTest
  @CsvSource({"FP16, true", "FP16, false", "FP32, true"})
  void selfCheckPasses(Precision precision, boolean clusters) {
    try (Device device = CudaProvider.open(clusters ? EXACT : EXACT_WITHOUT_CLUSTERS)) {
      assertThatNoException().isThrownBy(() -> SelfCheck.run(device, precision));
    }
  }

  /** The one kernel that the self-check leaves out. */
  @Test
  void largeLstmRestsOnZeroGates() {
    int hidden = 257;
    try (Device device = CudaProvider.open(EXACT);
        Workspace workspace = device.newWorkspace()) {
      Matrix weights = Trial.uniform(new SplittableRandom(Trial.SEED), 4 * hidden, hidden, 1);
      Lstm lstm = device.lstm(List.of(weights), Lstm.Directions.FORWARD, Precision.FP16);
      Tensor gates = workspace.upload(Matrix.zeros(3, 4 * hidden));
      Tensor states = workspace.lstm(gates, lstm, Sequences.ofLengths(2, 1));
      assertThat(workspace.download(states).values()).containsOnly(new float[] {0}, within(2e-3f));
    }
  }
}

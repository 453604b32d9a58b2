package org.nestner.cuda.internal;

import java.lang.annotation.Target;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.nestner.Precision;
import org.nestner.testing.BackendConformance;

/** Runs on whatever driver is there: the double in the build, and a real one in the GPU kit. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class CudaConformanceTest extends BackendConformance {
  static final Settings EXACT = exact("");
  static final Settings EXACT_WITHOUT_CLUSTERS = exact("no-clusters");
  static final Settings EXACT_WITH_TRIALS = exact("pipelined-product, async-lstm");

  private static Settings exact(String changes) {
    return Settings.from(
        Map.of(Settings.FEATURES_VARIABLE, "no-recycling, no-full-grids, " + changes));
  }

  @Override
  protected List<Target> targets() {
    return List.of(
        new Target("cuda", Precision.FP16, workers -> CudaProvider.open(EXACT)),
        new Target(
            "cuda/no-clusters",
            Precision.FP16,
            workers -> CudaProvider.open(EXACT_WITHOUT_CLUSTERS)),
        new Target("cuda", Precision.FP32, workers -> CudaProvider.open(EXACT)));
  }

  @Override
  protected boolean isBatchIndependent() {
    return false;
  }
}

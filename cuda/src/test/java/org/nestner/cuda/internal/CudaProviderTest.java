package org.nestner.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Backend;
import org.nestner.BackendUnavailableException;
import org.nestner.Precision;
import org.nestner.Recognizer;
import org.nestner.testing.RandomModel;

/** Every reason to pass the backend over, as a user meets it. */
@OnTheDouble
class CudaProviderTest {
  @TempDir static Path folder;
  private static Path model;

  @BeforeAll
  static void writeModel() {
    model = RandomModel.small().writeTo(folder.resolve("model"));
  }

  @ParameterizedTest
  @CsvSource({"75, 40", "89, 8", "90, 132", "120, 170"})
  void autoTakesAGpuThatPassesTheSelfCheck(int capability, int multiprocessors) {
    DriverDouble.setGpu(capability, multiprocessors);
    try (Recognizer ner = Recognizer.builder(model).precision(Precision.FP16).build()) {
      assertThat(ner.backendReport())
          .startsWith("cuda (emulated GPU, sm_" + capability + "), fp16");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          12010 | 1 | 90 | 1000 | the NVIDIA driver supports CUDA 12.1, and 12.2 (driver 535) or later
          12020 | 1 | 120 | 1000 | this build has no code that the GPU can run
          13000 | 1 | 90 |    0 | the GPU's memory is full
          13000 | 0 | 90 | 1000 | the NVIDIA driver finds no GPU
          13000 | 1 | 70 | 1000 | the GPU (emulated GPU, sm_70) is older than sm_75
          13000 | 1 | 90 |    4 | too little GPU memory: at least
          """)
  void autoFallsBackAndCudaFails(
      int version, int devices, int capability, long mebibytes, String reason) {
    DriverDouble.setHardware(
        version, devices, capability, DriverDouble.MULTIPROCESSORS, mebibytes << 20);
    try (Recognizer ner = Recognizer.builder(model).build()) {
      assertThat(ner.backendReport()).startsWith("ejml").contains("passed over cuda: " + reason);
    }
    assertThatThrownBy(() -> Recognizer.builder(model).backend(Backend.CUDA).build())
        .isInstanceOf(BackendUnavailableException.class)
        .hasMessageStartingWith("Cannot use the cuda backend: " + reason);
    assertThat(DriverDouble.Counter.LIVE_BYTES.value()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"12020, false", "12040, true", "12080, true", "13000, true"})
  void everyDriverFrom12Point2Runs(int version, boolean describesParameters) {
    DriverDouble.setHardware(version, 1, 90, DriverDouble.MULTIPROCESSORS, 1L << 30);
    assertThat(DriverLibrary.has("cuFuncGetParamInfo")).isEqualTo(describesParameters);
    try (Recognizer ner = Recognizer.builder(model).backend(Backend.CUDA).build()) {
      assertThat(ner.recognize(RandomModel.TEXTS.get(0))).isNotEmpty();
    }
  }

  @Test
  void unknownFeatureIsNamed() {
    assertThatThrownBy(() -> Settings.from(Map.of(Settings.FEATURES_VARIABLE, "no-grafs")))
        .isInstanceOf(BackendUnavailableException.class)
        .hasMessageContainingAll("grafs", "graphs");
  }

  @Test
  void missingDriverIsFoundWithoutLoadingAnything() {
    assumeTrue(Files.notExists(Path.of("/proc/driver/nvidia")), "this machine has a driver");
    assertThatThrownBy(() -> Installation.find(Map.of(Installation.KERNELS_VARIABLE, "any")))
        .isInstanceOf(BackendUnavailableException.class)
        .hasMessage("no NVIDIA driver (libcuda.so.1) is installed");
  }

  @Test
  void buildWithoutNvccSaysThatCudaWasLeftOut() {
    assumeTrue(Kernel.class.getResource("kernels.fatbin") == null, "this build had nvcc");
    assertThatThrownBy(() -> Installation.find(Map.of()))
        .isInstanceOf(BackendUnavailableException.class)
        .hasMessageStartingWith("CUDA was left out of this build");
  }

  @Test
  void damagedKernelsAreRefused() {
    assertThatThrownBy(() -> Gpu.open(new byte[0]))
        .hasMessageContaining("CUDA_ERROR_INVALID_IMAGE");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "0", "-1", "2G", "99999999999999999999"})
  void memoryCeilingMustBeANumber(String value) {
    assertThatThrownBy(() -> Settings.from(Map.of(Settings.MEMORY_VARIABLE, value)))
        .isInstanceOf(BackendUnavailableException.class)
        .hasMessageContaining("must be a number of MiB");
  }

  @ParameterizedTest
  @CsvSource({"128, 1, 512", "400, 3, 533", "4096, 4, 4096", "60000, 4, 8192"})
  void batchesShrinkToFitTheMemory(long mebibytes, int batches, int words) {
    BatchPlan plan = BatchPlan.of(mebibytes << 20, 2048);
    assertThat(List.of(plan.batches(), plan.words())).containsExactly(batches, words);
  }
}

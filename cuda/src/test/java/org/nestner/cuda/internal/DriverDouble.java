package org.nestner.cuda.internal;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.nestner.testing.TestFiles;

/** The controls of the driver double. As an extension, it restores its hardware after each test. */
final class DriverDouble implements AfterEachCallback {
  private static final int DRIVER_VERSION = 13000;
  private static final int CAPABILITY = 90;
  static final int MULTIPROCESSORS = 132;
  private static final long MEMORY_BYTES = 16L << 30;

  static {
    System.load(TestFiles.root().resolve("cuda/target/double/libcuda.so.1").toString());
  }

  /** In the order of {@code machine.h}. */
  enum Counter {
    LAUNCHES,
    UPLOADS,
    DOWNLOADS,
    WAITS,
    ALLOCATIONS,
    LIVE_BYTES;

    @SuppressWarnings("EnumOrdinal")
    long value() {
      return counter(ordinal());
    }
  }

  static native void setHardware(
      int driverVersion, int devices, int capability, int multiprocessors, long memoryBytes);

  /** How many bytes kernels have read from the allocation at this address. */
  static native long bytesReadFrom(long allocation);

  private static native long counter(int which);

  static void setGpu(int capability, int multiprocessors) {
    setHardware(DRIVER_VERSION, 1, capability, multiprocessors, MEMORY_BYTES);
  }

  /** How much each counter grows while {@code work} runs. */
  static Map<Counter, Long> count(Runnable work) {
    Map<Counter, Long> counts = new EnumMap<>(Counter.class);
    Arrays.stream(Counter.values()).forEach(counter -> counts.put(counter, counter.value()));
    work.run();
    counts.replaceAll((counter, before) -> counter.value() - before);
    return counts;
  }

  static Gpu openGpu() {
    return Gpu.open(Installation.find(System.getenv()).readKernels());
  }

  @Override
  public void afterEach(ExtensionContext context) {
    setGpu(CAPABILITY, MULTIPROCESSORS);
  }
}

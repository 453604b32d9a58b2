package org.nestner.internal.simd;

import org.nestner.Precision;
import org.nestner.internal.backend.Tensor;

/** What benchmarks measure the machine and the backend with. */
public final class Probes {
  private Probes() {}

  /** Runs nothing but multiply-adds, and returns how many. */
  public static double multiplyAdds(Level level, Precision precision, long rounds) {
    return Native.multiplyAddPeak(level.code(), SimdDevice.code(precision), rounds);
  }

  /** Reads all of a {@code simd} tensor, several times. */
  public static void read(Level level, Tensor tensor, int rounds) {
    long bytes = (long) Float.BYTES * tensor.rows() * tensor.width();
    Native.readPeak(level.code(), NativeTensor.address(tensor), bytes, rounds);
  }

  /** How often this thread has called a kernel or copied native memory. */
  public static long nativeCalls() {
    NativeLibrary.require();
    return Native.calls();
  }
}

package org.nestner.cuda.internal;

import java.util.Map;
import java.util.OptionalLong;
import org.nestner.BackendUnavailableException;

/**
 * How a device uses its GPU.
 *
 * @param ceilingBytes the most device memory to take; by default three quarters of what is free
 * @param usesClusters false takes the path of older GPUs on any GPU, so that one can test both
 * @param recyclesMemory false gives each tensor an allocation of its exact size, which is slow, but
 *     lets the driver double and compute-sanitizer see every overrun and stale read
 */
record Settings(OptionalLong ceilingBytes, boolean usesClusters, boolean recyclesMemory) {
  static final String MEMORY_VARIABLE = "NESTNER_CUDA_MEMORY";

  static Settings from(Map<String, String> environment) {
    String mebibytes = environment.get(MEMORY_VARIABLE);
    if (mebibytes == null) {
      return new Settings(OptionalLong.empty(), true, true);
    }
    if (!mebibytes.matches("[1-9][0-9]{0,8}")) {
      throw new BackendUnavailableException(
          MEMORY_VARIABLE + " must be a number of MiB, such as 2048, but is \"" + mebibytes + "\"");
    }
    return new Settings(OptionalLong.of(Long.parseLong(mebibytes) << 20), true, true);
  }
}

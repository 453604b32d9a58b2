package org.nestner.cuda.internal;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.nestner.BackendUnavailableException;
import org.nestner.internal.Names;

/**
 * How a device uses its GPU.
 *
 * @param ceilingBytes the most device memory to take; by default three quarters of what is free
 */
record Settings(OptionalLong ceilingBytes, Set<Feature> features) {
  static final String MEMORY_VARIABLE = "NESTNER_CUDA_MEMORY";
  static final String FEATURES_VARIABLE = "NESTNER_CUDA_FEATURES";

  enum Feature {
    /** Without it, any GPU takes the path of those before sm_90. */
    CLUSTERS,
    /**
     * Without it, each tensor has an allocation of its exact size, so that checkers see every
     * overrun.
     */
    RECYCLING,
    /** Repeated work is replayed as one launch. */
    GRAPHS,
    /** Without it, small products take the kernels of large ones, so that tests reach those. */
    FULL_GRIDS,
    // The driver double cannot run the instructions that these two rest on, so they are off.
    PIPELINED_PRODUCT,
    ASYNC_LSTM
  }

  static Settings from(Map<String, String> environment) {
    String mebibytes = environment.get(MEMORY_VARIABLE);
    if (mebibytes != null && !mebibytes.matches("[1-9][0-9]{0,8}")) {
      throw new BackendUnavailableException(
          MEMORY_VARIABLE + " must be a number of MiB, such as 2048, but is \"" + mebibytes + "\"");
    }
    return new Settings(
        mebibytes == null ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(mebibytes) << 20),
        features(environment.getOrDefault(FEATURES_VARIABLE, "")));
  }

  boolean has(Feature feature) {
    return features.contains(feature);
  }

  private static Set<Feature> features(String changes) {
    Set<Feature> features = EnumSet.range(Feature.CLUSTERS, Feature.FULL_GRIDS);
    for (String change : changes.toLowerCase(Locale.ROOT).split("[,\\s]+", -1)) {
      try {
        if (change.startsWith("no-")) {
          features.remove(Names.parse(Feature.class, change.substring("no-".length())));
        } else if (!change.isEmpty()) {
          features.add(Names.parse(Feature.class, change));
        }
      } catch (IllegalArgumentException e) {
        throw new BackendUnavailableException("in " + FEATURES_VARIABLE + ", " + e.getMessage(), e);
      }
    }
    return features;
  }
}

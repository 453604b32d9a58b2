package org.nestner.internal.simd;

import java.util.List;
import org.nestner.BackendUnavailableException;
import org.nestner.internal.Names;

/** The instruction sets that the kernels are compiled for, in the order of {@code api.h}. */
@SuppressWarnings("EnumOrdinal")
public enum Level {
  PORTABLE,
  AVX2,
  /** AVX-512 with VNNI. */
  AVX512;

  /** The levels that this processor runs, lowest first. */
  public static List<Level> supported() {
    NativeLibrary.require();
    return List.of(values()).subList(0, Native.highestLevel() + 1);
  }

  /** The highest level, or the one that {@code nestner.simd.level} forces. */
  public static Level chosen() {
    List<Level> supported = supported();
    String forced = System.getProperty("nestner.simd.level");
    if (forced == null) {
      return supported.get(supported.size() - 1);
    }
    return supported.stream()
        .filter(level -> Names.of(level).equalsIgnoreCase(forced))
        .findFirst()
        .orElseThrow(
            () ->
                new BackendUnavailableException(
                    "nestner.simd.level is \""
                        + forced
                        + "\", but this processor has "
                        + Names.list(supported)));
  }

  int code() {
    return ordinal();
  }
}

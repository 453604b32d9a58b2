package org.nestner.internal.simd;

import java.util.List;
import java.util.stream.Stream;
import org.nestner.BackendUnavailableException;
import org.nestner.internal.Names;

/** The instruction sets that the kernels are compiled for, in the order of {@code processor.h}. */
@SuppressWarnings("EnumOrdinal")
public enum Level {
  /** No more than every processor of its kind has: SSE2, or NEON. */
  PORTABLE,
  AVX2,
  /** AVX2 with VNNI. */
  AVX_VNNI,
  /** AVX-512 with VNNI. */
  AVX512,
  /** NEON with the dot-product instructions. */
  NEON_DOT;

  /** The levels that this processor runs, lowest first. */
  public static List<Level> supported() {
    NativeLibrary.require();
    return Stream.of(values()).filter(level -> Native.supports(level.code())).toList();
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

package org.nestner;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** What an offset into a text counts. */
public enum OffsetUnit {
  /** Code points, as Python's and Spark's strings do. */
  CODE_POINTS,
  /** UTF-16 units, as Java's and JavaScript's strings do. */
  UTF_16,
  /** Bytes of UTF-8, as Go's and Rust's strings do. */
  UTF_8;

  /** How many of these units a code point takes. */
  public int width(int codePoint) {
    return switch (this) {
      case CODE_POINTS -> 1;
      case UTF_16 -> Character.charCount(codePoint);
      case UTF_8 ->
          codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : 2 + Character.charCount(codePoint);
    };
  }

  /** Turns UTF-16 offsets into a text into offsets in this unit. */
  public IntUnaryOperator fromUtf16(String text) {
    // Only the places at which the two counts drift apart are kept.
    int[] ends = {};
    int[] drifts = {};
    int count = 0;
    for (int at = 0, drift = 0; this != UTF_16 && at < text.length(); ) {
      int codePoint = text.codePointAt(at);
      at += Character.charCount(codePoint);
      if (width(codePoint) != Character.charCount(codePoint)) {
        if (count == ends.length) {
          ends = Arrays.copyOf(ends, 2 * count + 8);
          drifts = Arrays.copyOf(drifts, ends.length);
        }
        drift += width(codePoint) - Character.charCount(codePoint);
        ends[count] = at;
        drifts[count++] = drift;
      }
    }
    return count == 0 ? IntUnaryOperator.identity() : shifted(ends, drifts, count);
  }

  private static IntUnaryOperator shifted(int[] ends, int[] drifts, int count) {
    return offset -> {
      int found = Arrays.binarySearch(ends, 0, count, offset);
      int last = found >= 0 ? found : -found - 2;
      return last < 0 ? offset : offset + drifts[last];
    };
  }
}

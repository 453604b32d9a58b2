package org.nestner;

import java.util.function.IntUnaryOperator;

/** What an offset into a text counts. */
public enum OffsetUnit {
  /** Code points, as Python's and Spark's strings do. */
  CODE_POINTS,
  /** UTF-16 units, as Java's and JavaScript's strings do. */
  UTF_16,
  /** Bytes of UTF-8, as Go's and Rust's strings do. */
  UTF_8;

  /** A running count is kept for each block of this many chars. */
  private static final int BLOCK = 64;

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
    if (this == UTF_16
        || (this == CODE_POINTS && text.codePointCount(0, text.length()) == text.length())) {
      return IntUnaryOperator.identity();
    }
    int[] before = new int[text.length() / BLOCK + 1];
    for (int block = 1; block < before.length; block++) {
      before[block] = before[block - 1] + count(text, (block - 1) * BLOCK, block * BLOCK);
    }
    return offset -> before[offset / BLOCK] + count(text, offset - offset % BLOCK, offset);
  }

  private int count(String text, int from, int to) {
    int count = 0;
    for (int at = from; at < to; at++) {
      boolean endsPair = at > 0 && Character.isSurrogatePair(text.charAt(at - 1), text.charAt(at));
      count += endsPair ? 0 : width(text.codePointAt(at));
    }
    return count;
  }
}

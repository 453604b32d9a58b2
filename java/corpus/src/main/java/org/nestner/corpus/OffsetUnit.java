package org.nestner.corpus;

import java.util.function.IntUnaryOperator;

/** What offsets into a text count. */
public enum OffsetUnit {
  /** Unicode characters, as Python counts. */
  CODE_POINTS,
  /** As Java, JavaScript and C# count. */
  UTF_16,
  /** Bytes, as Go and Rust count. */
  UTF_8;

  /** A running count is kept for each block of this many chars. */
  private static final int BLOCK = 64;

  /** How many of this unit a character takes. */
  public int width(int codePoint) {
    return switch (this) {
      case CODE_POINTS -> 1;
      case UTF_16 -> Character.charCount(codePoint);
      case UTF_8 ->
          codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : 2 + Character.charCount(codePoint);
    };
  }

  /** Turns the offsets of a document's annotations into this unit. Those of tokens stay. */
  public IntUnaryOperator offsetsIn(Document document) {
    if (this == UTF_16 || document.tokens().isPresent()) {
      return IntUnaryOperator.identity();
    }
    String text = document.text();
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

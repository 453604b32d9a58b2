package org.nestner.corpus.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** What the offsets into a text count. */
public enum Offsets {
  CODE_POINTS,
  UTF_16,
  UTF_8;

  /** Marks an offset that falls inside a character. */
  static final int INSIDE = -1;

  /** An offset in a line of text, also as a data frame writes it: 3.0. */
  static final String WRITTEN = "\\d{1,9}(?:\\.0+)?";

  static int parse(String written) {
    return (int) Double.parseDouble(written);
  }

  /** The UTF-16 offset for each offset in this unit, from 0 to the text's length. */
  int[] table(String text) {
    int[] table = new int[text.codePoints().map(this::width).sum() + 1];
    Arrays.fill(table, INSIDE);
    int offset = 0;
    for (int at = 0; at < text.length(); ) {
      int codePoint = text.codePointAt(at);
      table[offset] = at;
      offset += width(codePoint);
      at += Character.charCount(codePoint);
    }
    table[offset] = text.length();
    return table;
  }

  private int width(int codePoint) {
    return switch (this) {
      case CODE_POINTS -> 1;
      case UTF_16 -> Character.charCount(codePoint);
      case UTF_8 ->
          codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : 2 + Character.charCount(codePoint);
    };
  }
}

package org.nestner.io.internal;

import java.io.BufferedWriter;
import java.io.FilterWriter;
import java.io.IOException;
import java.io.Writer;

/** Makes users' text safe to show, so that it cannot command a terminal or reorder a line. */
public final class Printable {
  private static final int LONGEST_QUOTE = 60;

  private Printable() {}

  /** The text with U+FFFD for each character that is not safe. */
  public static String of(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    text.codePoints().forEach(c -> safe.appendCodePoint(isUnsafe(c) ? 0xFFFD : c));
    return safe.toString();
  }

  /** Like {@link #of}, with one space for each run of white space. */
  public static String line(String text) {
    return of(text.replaceAll("[\\s\\u0085\\u2028\\u2029]+", " ").strip());
  }

  /** The start of a text in quotes, for a message. */
  public static String quote(String text) {
    return '"' + of(shortened(text, LONGEST_QUOTE).replaceAll("\\s", " ")) + '"';
  }

  /** At most this many code points, and an ellipsis if there were more. */
  public static String shortened(String text, int limit) {
    return text.codePointCount(0, text.length()) <= limit
        ? text
        : text.substring(0, text.offsetByCodePoints(0, limit)) + "…";
  }

  public static boolean isUnsafe(int codePoint) {
    return Character.isISOControl(codePoint)
        || Character.getType(codePoint) == Character.SURROGATE
        || (codePoint >= 0x2028 && codePoint <= 0x202E)
        || (codePoint >= 0x2066 && codePoint <= 0x2069);
  }

  /** A writer that keeps the lines and tabs of what it is given, and makes the rest safe. */
  public static Writer filter(Writer terminal) {
    return new BufferedWriter(
        new FilterWriter(terminal) {
          @Override
          public void write(char[] text, int from, int length) throws IOException {
            for (int at = from; at < from + length; at++) {
              char c = text[at];
              if (c != '\r') {
                out.write(
                    isUnsafe(c) && c != '\n' && c != '\t' && !Character.isSurrogate(c)
                        ? 0xFFFD
                        : c);
              }
            }
          }
        });
  }
}

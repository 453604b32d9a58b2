package org.nestner.internal.text;

/** What counts as white space. */
public final class Spaces {
  private Spaces() {}

  /** Our own rule, which is also Python's: Unicode's, and the four separators from U+001C. */
  public static boolean isSpace(int c) {
    return isUnicodeSpace(c) || (c >= 0x1C && c <= 0x1F);
  }

  /** Unicode's White_Space, which Hugging Face's tokenizers and Flair's patterns go by. */
  public static boolean isUnicodeSpace(int c) {
    return (c >= '\t' && c <= '\r') || c == 0x85 || Character.isSpaceChar(c);
  }

  public static boolean isLineBreak(int c) {
    return (c >= '\n' && c <= '\r') || c == '\u0085' || c == '\u2028' || c == '\u2029';
  }
}

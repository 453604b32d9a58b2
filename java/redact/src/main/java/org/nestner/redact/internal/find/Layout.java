package org.nestner.redact.internal.find;

/**
 * Makes a text's layout visible to the {@code personal} model, which reads only words and would
 * take "done. Ann" for a login. It learned these signs from {@code weights/personal/build}.
 */
final class Layout {
  private static final char LINE_BREAK = '¶';
  private static final char JOINING_STOP = '¤';
  private static final char JOINING_COMMA = '±';
  private static final char SPACED_DASH = '¬';
  private static final char TAB = '|';

  /** It learned from samples of a few lines, so a long text is cut about this often. */
  private static final int SAMPLE_LENGTH = 400;

  private static final int SHORTEST_LAST_WORD = 4;

  private Layout() {}

  /** A text of the same length, in which a line break remains only where a sample ends. */
  static String shown(String text) {
    char[] chars = text.toCharArray();
    int sampleStart = 0;
    boolean lineIsEmpty = true;
    for (int at = 0; at < chars.length; at++) {
      char c = chars[at];
      boolean breaks = isLineBreak(text, at);
      int length = at - sampleStart;
      if ((length > SAMPLE_LENGTH && ((breaks && lineIsEmpty) || followsSentence(text, at)))
          || (length > 2 * SAMPLE_LENGTH && breaks)) {
        chars[at] = '\n';
        sampleStart = at;
        lineIsEmpty = true;
      } else if (breaks) {
        chars[at] = lineIsEmpty ? ' ' : LINE_BREAK;
        lineIsEmpty = true;
      } else if (c <= ' ') {
        chars[at] = c == '\t' && !lineIsEmpty ? TAB : ' ';
      } else {
        chars[at] = at > 0 && at + 1 < chars.length ? sign(text, at) : c;
        lineIsEmpty = false;
      }
    }
    return new String(chars);
  }

  private static char sign(String text, int at) {
    char c = text.charAt(at);
    char before = text.charAt(at - 1);
    char after = text.charAt(at + 1);
    if ((c == '.' || c == ',')
        && Character.isLetterOrDigit(before)
        && Character.isLetterOrDigit(after)) {
      return c == '.' ? JOINING_STOP : JOINING_COMMA;
    }
    return (c == '-' || c == '/') && before == ' ' && after == ' ' ? SPACED_DASH : c;
  }

  private static boolean isLineBreak(String text, int at) {
    char c = text.charAt(at);
    return c == '\r'
        ? !text.startsWith("\n", at + 1)
        : c == '\u0085' || (Character.isWhitespace(c) && c != ' ' && c != '\t');
  }

  /** A full stop after a short or capitalised word may end "Dr." or "Ave." */
  private static boolean followsSentence(String text, int at) {
    return text.charAt(at) <= ' '
        && text.charAt(at - 1) == '.'
        && text.substring(at - 1 - SHORTEST_LAST_WORD, at - 1)
            .chars()
            .allMatch(Character::isLowerCase);
  }
}

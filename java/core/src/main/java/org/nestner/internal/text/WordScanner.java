package org.nestner.internal.text;

import java.text.Normalizer;

/**
 * Finds words. A word is a letter or number followed by letters, numbers and marks; any other
 * visible character, and each character of a script written without spaces, is a word with its
 * marks. It is a loop because the equivalent regular expression overflows the stack on long words.
 */
public final class WordScanner {
  private static final int ZERO_WIDTH_SPACE = 0x200B;
  static final int FIRST_THAI = 0x0E00;

  /** Longer words are in no vocabulary, and normalising a long run of marks is quadratic. */
  private static final int LONGEST_NORMALISED = 256;

  private WordScanner() {}

  /** Receives each word's look-up form and its offsets. */
  public interface Sink {
    void word(String form, int start, int end);
  }

  private enum Kind {
    LETTER,
    SINGLE,
    MARK,
    FORMAT,
    SEPARATOR
  }

  public static void scan(String text, int from, int to, Sink sink) {
    int at = from;
    while (at < to) {
      int start = at;
      while (at < to && isAsciiLetterOrDigit(text.charAt(at))) {
        at++;
      }
      if (at > start && (at == to || text.charAt(at) < 0x80)) {
        sink.word(text.substring(start, at), start, at);
        continue;
      }
      at = start;
      int first = text.codePointAt(at);
      at += Character.charCount(first);
      Kind kind = kindOf(first);
      if (kind == Kind.LETTER || kind == Kind.SINGLE) {
        at = endOfWord(text, at, to, kind == Kind.LETTER);
        sink.word(lookupForm(text.substring(start, at)), start, at);
      }
    }
  }

  static boolean startsWord(int codePoint) {
    Kind kind = kindOf(codePoint);
    return kind == Kind.LETTER || kind == Kind.SINGLE;
  }

  /** The end of the marks, if any, that belong to the character before {@code from}. */
  static int endOfMarks(String text, int from) {
    return endOfWord(text, from, text.length(), false);
  }

  private static int endOfWord(String text, int from, int to, boolean takesLetters) {
    int end = from;
    for (int at = from; at < to; ) {
      int codePoint = text.codePointAt(at);
      at += Character.charCount(codePoint);
      Kind kind = kindOf(codePoint);
      if (kind == Kind.MARK || (takesLetters && kind == Kind.LETTER)) {
        end = at;
      } else if (!takesLetters || kind != Kind.FORMAT) {
        break;
      }
    }
    return end;
  }

  private static String lookupForm(String word) {
    if (isAscii(word)) {
      return word;
    }
    StringBuilder visible = new StringBuilder(word.length());
    word.codePoints().filter(c -> kindOf(c) != Kind.FORMAT).forEach(visible::appendCodePoint);
    return visible.length() > LONGEST_NORMALISED
        ? visible.toString()
        : Normalizer.normalize(visible, Normalizer.Form.NFC);
  }

  private static boolean isAsciiLetterOrDigit(char c) {
    return (char) ((c | 0x20) - 'a') < 26 || (char) (c - '0') < 10;
  }

  private static boolean isAscii(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (word.charAt(i) >= 0x80) {
        return false;
      }
    }
    return true;
  }

  private static Kind kindOf(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.UPPERCASE_LETTER,
          Character.LOWERCASE_LETTER,
          Character.TITLECASE_LETTER,
          Character.MODIFIER_LETTER,
          Character.OTHER_LETTER,
          Character.DECIMAL_DIGIT_NUMBER,
          Character.LETTER_NUMBER,
          Character.OTHER_NUMBER ->
          isWrittenWithoutSpaces(codePoint) ? Kind.SINGLE : Kind.LETTER;
      case Character.NON_SPACING_MARK, Character.COMBINING_SPACING_MARK, Character.ENCLOSING_MARK ->
          Kind.MARK;
      case Character.FORMAT -> codePoint == ZERO_WIDTH_SPACE ? Kind.SEPARATOR : Kind.FORMAT;
      case Character.SPACE_SEPARATOR,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR,
          Character.CONTROL,
          Character.SURROGATE ->
          Kind.SEPARATOR;
      default -> Kind.SINGLE;
    };
  }

  public static boolean isWrittenWithoutSpaces(int codePoint) {
    if (codePoint < FIRST_THAI) {
      return false;
    }
    return switch (Character.UnicodeScript.of(codePoint)) {
      case HAN, HIRAGANA, KATAKANA, THAI, LAO, KHMER, MYANMAR -> true;
      // The prolonged sound marks belong to both kana scripts, so Unicode gives them neither.
      default -> codePoint == 'ー' || codePoint == 'ｰ';
    };
  }
}

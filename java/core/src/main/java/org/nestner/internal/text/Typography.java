package org.nestner.internal.text;

import java.text.Normalizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Folds the characters that only change how a text looks into the plain ones that models know. */
public final class Typography {
  static final char SOFT_HYPHEN = '\u00AD';

  private static final char ESCAPE = '\u001B';
  private static final int FIRST_AFTER_CYRILLIC = 0x0530;

  /** Normalising a longer run of marks is quadratic, and no real text has one. */
  private static final int LONGEST_CLUSTER = 32;

  /** Colours and cursor moves, links and titles, and changes of character set. */
  private static final Pattern TERMINAL_CODE =
      Pattern.compile(
          "\\e(?:\\[[0-?]{0,64}+[ -/]?+[@-~]|\\][^\\a\\e\\n]{0,2048}+(?:\\a|\\e\\\\)|[()][0AB])");

  private Typography() {}

  /** The plain form of a text. */
  public static String plain(String text) {
    return fold(text).text();
  }

  static EditedText fold(String text) {
    EditedText.Editor editor = new EditedText.Editor(text);
    for (int at = 0; at < text.length(); ) {
      char c = text.charAt(at);
      if (c == ESCAPE) {
        at = dropTerminalCode(text, at, editor);
      } else if (isPlain(c) && (at + 1 == text.length() || text.charAt(at + 1) < '\u0300')) {
        at++;
      } else {
        at = foldCluster(text, at, editor);
      }
    }
    return editor.finish();
  }

  private static boolean isPlain(char c) {
    return c < '\u00A0' || (c >= '\u00C0' && c < '\u0132');
  }

  private static int dropTerminalCode(String text, int start, EditedText.Editor editor) {
    Matcher code = TERMINAL_CODE.matcher(text).region(start, text.length());
    if (!code.lookingAt()) {
      return start + 1;
    }
    editor.replace(start, code.end(), "");
    return code.end();
  }

  /** Folds one character with its accents, and returns their end. */
  private static int foldCluster(String text, int start, EditedText.Editor editor) {
    int first = text.codePointAt(start);
    int afterFirst = start + Character.charCount(first);
    int end = afterFirst;
    boolean takesAccents = Character.isLetter(first);
    while (takesAccents
        && end < text.length()
        && end - start < LONGEST_CLUSTER
        && composes(text.charAt(end))) {
      end++;
    }
    String folded = fold(text, start, first);
    if (end > afterFirst) {
      String cluster =
          (folded != null ? folded : text.substring(start, afterFirst))
              + Normalizer.normalize(text.substring(afterFirst, end), Normalizer.Form.NFKC);
      folded = Normalizer.normalize(cluster, Normalizer.Form.NFC);
    }
    if (folded != null && !(folded.length() == end - start && text.startsWith(folded, start))) {
      editor.replace(start, end, folded);
    }
    return end;
  }

  /** Accents, the later letters of a Korean syllable, and the voicing marks of half-width kana. */
  private static boolean composes(char c) {
    return Character.getType(c) == Character.NON_SPACING_MARK
        || (c >= '\u1160' && c <= '\u11FF')
        || c == '\uFF9E'
        || c == '\uFF9F';
  }

  /** What stands for one character, or null if it stays. */
  private static @Nullable String fold(String text, int at, int c) {
    if (Character.getType(c) == Character.FORMAT) {
      return isMeaningful(text, at, c) ? null : "";
    }
    String plain = plainFormOf(c);
    // Wide stops and curly quotes are the ordinary punctuation of Chinese and Japanese.
    return plain == null || (!Character.isLetterOrDigit(c) && isAmongUnspaced(text, at))
        ? null
        : plain;
  }

  private static @Nullable String plainFormOf(int c) {
    return switch (c) {
      case '\u2010', '\u2011', '\u2012', '–', '\u2043', '\u2212' -> "-";
      case '‘', '’', '‚', '‛', '‹', '›', '′', '\u02BC' -> "'";
      case '“', '”', '„', '‟', '«', '»', '″' -> "\"";
      default ->
          Character.getType(c) == Character.SPACE_SEPARATOR
              ? " "
              : isVariantForm(c)
                  ? Normalizer.normalize(Character.toString(c), Normalizer.Form.NFKC)
                  : null;
    };
  }

  /** The part of NFKC that keeps the meaning, which it does not for m² or ½. */
  private static boolean isVariantForm(int c) {
    boolean isLigature = (c >= 0xFB00 && c <= 0xFB17) || c == 'Ĳ' || c == 'ĳ' || c == '…';
    boolean isOtherWidth = (c >= 0xFE50 && c <= 0xFE6B) || (c >= 0xFF01 && c <= 0xFFE6);
    boolean isSignForLetter = c == '\u2126' || c == '\u212A' || c == '\u212B';
    boolean isBoldOrItalic = c >= 0x1D400 && c <= 0x1D7FF;
    return isLigature || isOtherWidth || isSignForLetter || isBoldOrItalic;
  }

  private static boolean isMeaningful(String text, int at, int invisible) {
    int before = at == 0 ? ' ' : text.codePointBefore(at);
    return switch (invisible) {
      case SOFT_HYPHEN -> endsLine(text, at + 1);
      // It parts the words of Thai.
      case '\u200B' -> WordScanner.isWrittenWithoutSpaces(before);
      // They spell Persian, the Indic scripts and emoji.
      case '\u200C', '\u200D' ->
          before >= FIRST_AFTER_CYRILLIC
              && Character.getType(before) != Character.FORMAT
              && Character.UnicodeScript.of(before) != Character.UnicodeScript.LATIN;
      default -> false;
    };
  }

  private static boolean endsLine(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) == ' ') {
      at++;
    }
    return at < text.length() && Spaces.isLineBreak(text.charAt(at));
  }

  private static boolean isAmongUnspaced(String text, int at) {
    return (at > 0 && isUnspacedText(text.codePointBefore(at)))
        || (at + 1 < text.length() && isUnspacedText(text.codePointAt(at + 1)));
  }

  private static boolean isUnspacedText(int c) {
    return WordScanner.isWrittenWithoutSpaces(c) || (c >= '、' && c <= '】');
  }
}

package org.nestner.internal.tokenizer;

import java.lang.Character.UnicodeScript;
import java.util.regex.Pattern;
import org.nestner.internal.text.WordScanner;

/** Where a reader sees the edge of a word, and a tokenizer that cuts at spaces does not. */
final class ProseWords {
  private static final String SEPARATORS = ",;:!?()[]{}\"'«»„“”‘’¿¡";
  private static final String STOPS = ".,;:。、";
  private static final Pattern INITIALS = Pattern.compile("(\\p{L}{1,2}\\.){2,8}");

  private ProseWords() {}

  /** Full stops and hyphens separate nothing, since names hold them: "St. Louis", "Jean-Pierre". */
  static boolean isBesidePunctuation(String text, int at) {
    return separates(text, at - 1) || separates(text, at);
  }

  /** The end of a word without the stops and commas that follow it. "U.S." keeps its own. */
  static int endWithoutStops(String text, int start, int end) {
    int at = end;
    while (at > start
        && STOPS.indexOf(text.charAt(at - 1)) >= 0
        && !INITIALS.matcher(text).region(start, at).matches()) {
      at--;
    }
    return at;
  }

  /** The next change to, from or between scripts that are written without spaces. */
  static int endOfScript(String text, int from) {
    UnicodeScript current = null;
    for (int at = from; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      int c = text.codePointAt(at);
      // The prolonged sound mark is a modifier letter, and belongs to the kana before it.
      if (Character.isLetterOrDigit(c) && Character.getType(c) != Character.MODIFIER_LETTER) {
        UnicodeScript script =
            WordScanner.isWrittenWithoutSpaces(c) ? UnicodeScript.of(c) : UnicodeScript.LATIN;
        if (current != null && script != current) {
          return at;
        }
        current = script;
      }
    }
    return text.length();
  }

  private static boolean separates(String text, int at) {
    boolean isInNumber =
        at > 0
            && at + 1 < text.length()
            && Character.isDigit(text.charAt(at - 1))
            && Character.isDigit(text.charAt(at + 1));
    return SEPARATORS.indexOf(text.charAt(at)) >= 0 && !isInNumber;
  }
}

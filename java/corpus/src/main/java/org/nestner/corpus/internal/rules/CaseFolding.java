package org.nestner.corpus.internal.rules;

import java.util.regex.Pattern;
import org.nestner.corpus.Rule;

/** Refuses the regexes whose case RE2/J cannot fold. */
final class CaseFolding {
  /**
   * RE2/J never finishes folding the case of these old Cyrillic letters, and no thread stops it.
   */
  private static final int FIRST_UNFOLDABLE = 0x1C80;

  private static final int LAST_UNFOLDABLE = 0x1C88;
  private static final Pattern CODE_POINT = Pattern.compile("\\\\x\\{0*(\\p{XDigit}{1,6})}");
  private static final Pattern INLINE_IGNORECASE = Pattern.compile("\\(\\?[a-zA-Z-]*i");

  private CaseFolding() {}

  static void requireFoldable(Rule rule) {
    if ((rule.ignoresCase() || INLINE_IGNORECASE.matcher(rule.pattern()).find())
        && namesUnfoldableLetter(rule.pattern())) {
      throw new IllegalArgumentException(
          "a regex that ignores case cannot name U+1C80 to U+1C88, even in a range. Split the range"
              + " around them, or write [^\\x00-\\x7F]");
    }
  }

  private static boolean namesUnfoldableLetter(String regex) {
    int[] named =
        CODE_POINT
            .matcher(regex)
            .replaceAll(
                escape -> {
                  int number = Math.min(Integer.parseInt(escape.group(1), 16), 0xFFFF);
                  return number < 0x80 ? "0" : Character.toString(number);
                })
            .replace("\\", "")
            .codePoints()
            .toArray();
    for (int i = 0; i < named.length; i++) {
      int first = i >= 2 && named[i - 1] == '-' ? Math.min(named[i - 2], named[i]) : named[i];
      if (first <= LAST_UNFOLDABLE && named[i] >= FIRST_UNFOLDABLE) {
        return true;
      }
    }
    return false;
  }
}

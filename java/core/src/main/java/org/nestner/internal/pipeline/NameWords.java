package org.nestner.internal.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reduces a name to what stays the same between its spellings. */
final class NameWords {
  private NameWords() {}

  /** Its words in lower case, without punctuation or a possessive. "U.S." is one word. */
  static List<String> of(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    int length = lower.length() - (lower.endsWith("'s") || lower.endsWith("’s") ? 2 : 0);
    List<String> words = new ArrayList<>(3);
    boolean afterInitial = false;
    for (int at = 0; at < length; at++) {
      int start = at;
      while (at < length && isInWord(lower, at, at > start)) {
        at++;
      }
      if (at > start) {
        boolean isInitial = at == start + 1 && Character.isLetter(lower.charAt(start));
        String word = lower.substring(start, at);
        words.add(afterInitial && isInitial ? words.remove(words.size() - 1) + word : word);
        afterInitial = isInitial && lower.startsWith(".", at);
      } else {
        afterInitial = false;
      }
    }
    return words;
  }

  /** Signs count, or "$5" would be "5%", and "C++" would be "C". */
  private static boolean isInWord(String name, int at, boolean isStarted) {
    char c = name.charAt(at);
    boolean isInside = isStarted && at + 1 < name.length();
    return switch (c) {
      case '.' -> isInside && Character.isDigit(name.charAt(at + 1));
      case '\'', '’' -> isInside && Character.isLetter(name.charAt(at + 1));
      case ',', '"', '“', '”', '(', ')', '-', '‐', '‑', '–', '&', '_' -> false;
      default -> c > ' ' && !Character.isSpaceChar(c);
    };
  }
}

package org.nestner.internal.pipeline;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.nestner.Mention;

/** Relates short forms to the names that they stand for. */
final class Acronyms {
  private static final int LONGEST = 10;
  private static final Set<String> SMALL_WORDS =
      Set.of("of", "the", "and", "for", "on", "in", "at", "de", "für", "und", "der", "des");

  private Acronyms() {}

  /** Whether it is one short word with at least two capitals. */
  static boolean looksLikeOne(String word) {
    if (word.length() > LONGEST) {
      return false;
    }
    int capitals = 0;
    for (int i = 0; i < word.length(); i++) {
      if (Character.isWhitespace(word.charAt(i))) {
        return false;
      }
      capitals += Character.isUpperCase(word.charAt(i)) ? 1 : 0;
    }
    return capitals >= 2;
  }

  /** The initials of some words in lower case, with and without those of the small words. */
  static List<String> initials(List<String> words) {
    StringBuilder all = new StringBuilder();
    StringBuilder main = new StringBuilder();
    for (String word : words) {
      all.append(word.charAt(0));
      if (!SMALL_WORDS.contains(word)) {
        main.append(word.charAt(0));
      }
    }
    return List.of(main.toString(), all.toString());
  }

  /** The short form in brackets after a mention, as in "tumour necrosis factor (TNF)". */
  static Optional<String> definedAfter(Mention mention, String text) {
    if (!text.startsWith(" (", mention.end())) {
      return Optional.empty();
    }
    int start = mention.end() + 2;
    int end = start;
    while (end < text.length() && end - start <= LONGEST && ");,".indexOf(text.charAt(end)) < 0) {
      end++;
    }
    return Optional.of(text.substring(start, end).replace("\"", ""))
        .filter(form -> looksLikeOne(form) && abbreviates(form, mention.text()));
  }

  /** Whether both start alike, and the form's letters occur in the name in order. */
  private static boolean abbreviates(String form, String name) {
    int at = 0;
    for (int i = 0; i < form.length(); i++) {
      if (Character.isLetter(form.charAt(i))) {
        while (at < name.length() && !name.regionMatches(true, at, form, i, 1)) {
          at++;
        }
        if (at++ == name.length()) {
          return false;
        }
      }
    }
    return form.length() < name.length() && name.regionMatches(true, 0, form, 0, 1);
  }
}

package org.nestner.internal.text;

import java.lang.Character.UnicodeScript;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Counts the letters of texts by their script. */
public final class Scripts {
  /** Fewer letters are a name or a symbol, of which no model is expected to say anything. */
  private static final int FEWEST_LETTERS = 12;

  /** A model has learned a script that this share of its training letters are in. */
  private static final double LEARNED_SHARE = 0.02;

  private static final char FIRST_AFTER_LATIN = '\u0370';

  private final Map<UnicodeScript, Long> letters = new EnumMap<>(UnicodeScript.class);
  private long total;

  /** The commonest other script, if most letters of a text are in none of the known ones. */
  public static Optional<UnicodeScript> unknownIn(String text, Set<UnicodeScript> known) {
    if (known.contains(UnicodeScript.LATIN) && isLatin(text)) {
      return Optional.empty();
    }
    Scripts counts = new Scripts();
    counts.add(text);
    counts.letters.keySet().removeAll(known);
    long unknown = counts.letters.values().stream().mapToLong(Long::longValue).sum();
    return unknown < FEWEST_LETTERS || 2 * unknown <= counts.total
        ? Optional.empty()
        : counts.letters.entrySet().stream()
            .max(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey);
  }

  public void add(String text) {
    long latin = 0;
    for (int at = 0, c; at < text.length(); at += Character.charCount(c)) {
      c = text.codePointAt(at);
      if (Character.isLetter(c)) {
        UnicodeScript script = c < FIRST_AFTER_LATIN ? UnicodeScript.LATIN : UnicodeScript.of(c);
        if (script == UnicodeScript.LATIN) {
          latin++;
        } else if (script != UnicodeScript.COMMON) {
          letters.merge(script, 1L, Long::sum);
          total++;
        }
      }
    }
    letters.merge(UnicodeScript.LATIN, latin, Long::sum);
    total += latin;
  }

  /** The scripts that a model trained on these texts can read. */
  public Set<UnicodeScript> learned() {
    Set<UnicodeScript> learned = EnumSet.noneOf(UnicodeScript.class);
    letters.forEach(
        (script, count) -> {
          if (count > 0 && count >= LEARNED_SHARE * total) {
            learned.add(script);
          }
        });
    return learned;
  }

  private static boolean isLatin(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) >= FIRST_AFTER_LATIN && Character.isLetter(text.codePointAt(at))) {
        return false;
      }
    }
    return true;
  }
}

package org.nestner.corpus.internal;

import java.util.Optional;
import java.util.function.IntPredicate;
import org.nestner.internal.text.Spaces;

/**
 * Carries ranges between two spellings of a text, which differ in accents and ignored characters.
 */
public final class Alignment {
  private final int[] from;
  private final int[] to;

  private Alignment(int[] from, int[] to) {
    this.from = from;
    this.to = to;
  }

  /** The alignment, or nothing if the texts differ in any other way. */
  public static Optional<Alignment> between(String from, String to, IntPredicate ignored) {
    int[] fromCounts = new int[from.length() + 1];
    int[] toCounts = new int[to.length() + 1];
    return letters(from, ignored, fromCounts).equals(letters(to, ignored, toCounts))
        ? Optional.of(new Alignment(fromCounts, toCounts))
        : Optional.empty();
  }

  /** Whether two texts are the same but for white space and how their accents are saved. */
  public static boolean readAlike(String first, String second) {
    return first.equals(second) || between(first, second, Spaces::isSpace).isPresent();
  }

  /** Where a range starts in the other text, after any ignored characters. */
  public int start(int offset) {
    return firstReaching(from[offset] + 1) - 1;
  }

  /** Where a range ends in the other text, before any ignored characters. */
  public int end(int offset) {
    return firstReaching(from[offset]);
  }

  private int firstReaching(int count) {
    int low = 0;
    int high = to.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (to[middle] < count) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The characters that count, decomposed; {@code counts} gets how many precede each offset. */
  private static String letters(String text, IntPredicate ignored, int[] counts) {
    StringBuilder letters = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (!ignored.test(c)) {
        letters.append(c < 0x80 ? String.valueOf(c) : Accents.decomposed(String.valueOf(c)));
      }
      counts[at + 1] = letters.length();
    }
    return letters.toString();
  }
}

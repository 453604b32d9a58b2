package org.nestner.internal.network.embed;

import java.util.Arrays;
import java.util.List;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.model.Vocabulary;

/** Turns words into rows of a character table. Of a long word it keeps the two ends. */
public final class Speller {
  private final Vocabulary vocabulary;
  private final int maxLength;
  private final int[] asciiRows = new int[128];

  /** The characters of some words, end to end. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Spellings(int[] characters, Sequences words) {}

  public Speller(Vocabulary vocabulary, int maxLength) {
    this.vocabulary = vocabulary;
    this.maxLength = maxLength;
    Arrays.setAll(asciiRows, c -> vocabulary.row(Character.toString(c)));
  }

  /** Spells words, none of them empty. */
  public Spellings spell(List<String> words) {
    int[] lengths = new int[words.size()];
    int[] characters = new int[words.size() * maxLength];
    int count = 0;
    for (int i = 0; i < lengths.length; i++) {
      String word = ends(words.get(i), maxLength);
      for (int at = 0; at < word.length(); lengths[i]++) {
        int c = word.codePointAt(at);
        at += Character.charCount(c);
        characters[count++] =
            c < asciiRows.length ? asciiRows[c] : vocabulary.row(Character.toString(c));
      }
    }
    return new Spellings(Arrays.copyOf(characters, count), Sequences.ofLengths(lengths));
  }

  /** A word without its middle, if it has more than {@code maxLength} characters. */
  static String ends(String word, int maxLength) {
    if (word.codePointCount(0, word.length()) <= maxLength) {
      return word;
    }
    int head = maxLength / 2;
    return word.substring(0, word.offsetByCodePoints(0, head))
        + word.substring(word.offsetByCodePoints(word.length(), head - maxLength));
  }
}

package org.nestner.internal.network.embed;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * A sentence as a language model reads it: the delimiter, the words joined by spaces and reversed
 * for a backward model, and a last space.
 *
 * @param stepOfWord for each word, the step whose state is its vector
 */
@SuppressWarnings("ArrayRecordComponent")
public record CharacterStream(int[] codePoints, int[] stepOfWord) {
  /** The seam cannot carry a state from call to call, so this bounds a sentence's memory. */
  static final int MOST_CHARACTERS = 1 << 14;

  public static CharacterStream of(List<String> sentence, LanguageModelConfig config) {
    List<String> words = shortenedToFit(sentence);
    String joined = String.join(" ", words);
    int[] text =
        (config.lowerCase() ? joined.toLowerCase(Locale.ROOT) : joined).codePoints().toArray();
    int[] delimiter = config.delimiter().codePoints().toArray();
    int[] codePoints = Arrays.copyOf(delimiter, delimiter.length + text.length + 1);
    for (int i = 0; i < text.length; i++) {
      codePoints[delimiter.length + i] = text[config.backward() ? text.length - 1 - i : i];
    }
    codePoints[codePoints.length - 1] = ' ';
    // As in Flair, steps are counted in the text before lower-casing, which can only lengthen it.
    int length = length(joined);
    int base = delimiter.length - (config.afterSpace() ? 0 : 1);
    int[] steps = new int[words.size()];
    for (int word = 0, start = 0; word < steps.length; word++) {
      int end = start + length(words.get(word));
      steps[word] = base + (config.backward() ? length - start : end);
      start = end + 1;
    }
    return new CharacterStream(codePoints, steps);
  }

  /** Drops the middles of the longest words, if the sentence has too many characters. */
  private static List<String> shortenedToFit(List<String> sentence) {
    List<String> words = sentence;
    for (int limit = MOST_CHARACTERS / 2; limit > 1 && isTooLong(words); limit /= 2) {
      int longest = limit;
      words = words.stream().map(word -> Speller.ends(word, longest)).toList();
    }
    return words;
  }

  private static boolean isTooLong(List<String> words) {
    long total = 0;
    for (String word : words) {
      total += length(word) + 1;
    }
    return total > MOST_CHARACTERS;
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }
}

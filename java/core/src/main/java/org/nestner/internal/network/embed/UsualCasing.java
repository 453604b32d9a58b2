package org.nestner.internal.network.embed;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.model.Vocabulary;

/**
 * Gives each word of a sentence in capitals, or in lower case, its most frequent spelling. Tables
 * of word vectors list the frequent words first, so that is the spelling with the lowest row.
 */
final class UsualCasing implements Casing {
  private final Vocabulary vocabulary;

  // Built on first use, since most text never needs it. Two threads may both build it.
  private volatile @Nullable Map<String, String> irregular;

  UsualCasing(Vocabulary vocabulary) {
    this.vocabulary = vocabulary;
  }

  @Override
  public List<String> respell(List<String> sentence) {
    if (hasBothCases(sentence)) {
      return sentence;
    }
    List<String> restored = new ArrayList<>(sentence.size());
    boolean started = false;
    for (String word : sentence) {
      restored.add(started ? usual(word) : capitalised(usual(word)));
      started = started || word.codePoints().anyMatch(Character::isLetterOrDigit);
    }
    return restored;
  }

  private static boolean hasBothCases(List<String> sentence) {
    boolean upper = false;
    boolean lower = false;
    for (String word : sentence) {
      for (int i = 0; i < word.length(); i++) {
        char letter = word.charAt(i);
        upper |= Character.isUpperCase(letter);
        // Text in capitals often keeps its ß.
        lower |= Character.isLowerCase(letter) && letter != 'ß';
        if (upper && lower) {
          return true;
        }
      }
    }
    return false;
  }

  private String usual(String word) {
    String lower = WordEmbedder.key(word);
    String upper = word.toUpperCase(Locale.ROOT);
    // A word that the table lacks is most often a name or a noun.
    String best = capitalised(lower);
    for (String spelling : List.of(lower, upper, irregular().getOrDefault(upper, upper))) {
      if (rank(spelling) < rank(best)) {
        best = spelling;
      }
    }
    return best;
  }

  private int rank(String spelling) {
    int row = vocabulary.row(spelling);
    return row == Vocabulary.UNKNOWN ? Integer.MAX_VALUE : row;
  }

  /** The entries that their capitals do not give away, such as "GmbH" and "Straße". */
  private Map<String, String> irregular() {
    Map<String, String> byCapitals = irregular;
    if (byCapitals == null) {
      byCapitals = new HashMap<>();
      for (String entry : vocabulary.entries()) {
        if (entry.chars().skip(1).anyMatch(c -> c == 'ß' || Character.isUpperCase(c))) {
          byCapitals.putIfAbsent(entry.toUpperCase(Locale.ROOT), entry);
        }
      }
      irregular = byCapitals;
    }
    return byCapitals;
  }

  private static String capitalised(String word) {
    return word.isEmpty() ? word : Character.toTitleCase(word.charAt(0)) + word.substring(1);
  }
}

package org.nestner.redact.internal.find;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.nestner.redact.Span;
import org.nestner.redact.internal.text.Labels;
import org.nestner.redact.internal.text.Phrases;
import org.nestner.redact.internal.text.Words;
import org.nestner.redact.internal.text.Words.Word;

/** Finds again, anywhere in a record, what was found once: whole, as a surname, or in a login. */
final class Recurrences {
  /** A guess below this is hidden where it stands, but does not spread. */
  private static final float LEAST_SCORE = 0.45f;

  private static final int SHORTEST_WITHIN_WORD = 4;
  private static final int LONGEST_LOGIN = 40;
  private static final Set<String> PARTICLES =
      Words.setOf("van von der den del della de da di du la le el al bin ibn st jr sr ii iii");

  /**
   * What a recurrence stands for.
   *
   * @param needsCapital it is also an ordinary word, like "Price"
   */
  private record Term(Span source, boolean needsCapital) {}

  private final Phrases<Term> phrases = new Phrases<>();
  private final Map<String, Span> nameWords = new HashMap<>();

  void learn(Span found, String text) {
    if (found.score() < LEAST_SCORE || found.label().equals(Labels.OTHER_SCRIPT)) {
      return;
    }
    List<String> words = Words.keys(found.in(text));
    learn(words, found, found.in(text));
    if (Labels.isPerson(found.label())) {
      for (Word word : Words.of(found.in(text))) {
        if (!PARTICLES.contains(word.key()) && !Words.TITLES.contains(word.key())) {
          learn(List.of(word.key()), found, found.in(text).substring(word.start(), word.end()));
          if (word.key().length() >= SHORTEST_WITHIN_WORD && !Words.isOrdinary(word.key())) {
            nameWords.putIfAbsent(word.key(), found);
          }
        }
      }
    }
  }

  private void learn(List<String> words, Span found, String written) {
    int length = words.stream().mapToInt(String::length).sum();
    boolean ordinary = words.size() == 1 && Words.isOrdinary(words.get(0));
    boolean tooShort = length < (Words.countDigits(written) > 0 ? 4 : 2);
    if (!tooShort && !(ordinary && (length < 3 || Character.isLowerCase(written.charAt(0))))) {
      phrases.add(words, new Term(found, ordinary || length < 3));
    }
  }

  List<Span> find(String text, List<Word> words) {
    List<Span> found = new ArrayList<>();
    phrases.find(
        words,
        (place, term) -> {
          if (!term.needsCapital || Character.isUpperCase(text.charAt(place.start()))) {
            found.add(term.source.at(place.start(), place.end()));
          }
        });
    for (int i = 0; !nameWords.isEmpty() && i < words.size(); i++) {
      findWithin(words.get(i), found);
    }
    return found;
  }

  /** As in {@code jmarchetti}, {@code kowalczyk84} and {@code AnnikaL}. */
  private void findWithin(Word word, List<Span> found) {
    String key = word.key();
    if (key.length() > LONGEST_LOGIN || Words.isOrdinary(key)) {
      return;
    }
    int end = key.length();
    while (end > 0 && Words.isDigit(key.charAt(end - 1))) {
      end--;
    }
    for (int length = end; length >= SHORTEST_WITHIN_WORD; length--) {
      Span name = nameWords.get(key.substring(0, length));
      name = name != null ? name : nameWords.get(key.substring(end - length, end));
      if (name != null && length < key.length() && (length > 4 || end - length < 2)) {
        found.add(name.at(word.start(), word.end()));
        return;
      }
    }
  }
}

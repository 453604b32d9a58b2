package org.nestner.redact.internal.find;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nestner.redact.Span;
import org.nestner.redact.internal.text.Labels;
import org.nestner.redact.internal.text.Phrases;
import org.nestner.redact.internal.text.Words;
import org.nestner.redact.internal.text.Words.Word;

/** Finds again what was found once: whole, as a surname, or in a login. Not thread-safe. */
public final class Recurrences {
  private static final int SHORTEST_WITHIN_WORD = 4;
  private static final int LONGEST_LOGIN = 40;
  private static final Set<String> PARTICLES =
      Words.setOf(
          "van von der den del della de da di du la le el al bin ibn st jr sr ii iii md phd");

  /**
   * What a recurrence stands for.
   *
   * @param needsCapital it is also an ordinary word, like "Price"
   * @param rank decides between labels: a part of a full name counts double
   */
  private record Term(String label, float score, boolean needsCapital, float rank) {
    Span at(int start, int end) {
      return new Span(start, end, label, score);
    }
  }

  private final boolean onlyDistinctive;
  private final Phrases<Term> phrases = new Phrases<>();
  private final Map<String, Term> nameWords = new HashMap<>();

  private Recurrences(boolean onlyDistinctive) {
    this.onlyDistinctive = onlyDistinctive;
  }

  public static Recurrences inRecord() {
    return new Recurrences(false);
  }

  /** Over many records, one "Will" or one PIN of 2024 must not take all the others. */
  public static Recurrences inCorpus() {
    return new Recurrences(true);
  }

  public void learn(String item, String label, float score) {
    if (label.equals(Labels.OTHER_SCRIPT)) {
      return;
    }
    List<Word> words = Words.of(item);
    add(item, words, label, score, score);
    if (label.equals(Labels.PERSON)) {
      for (Word word : words) {
        addPartOfName(item, word, score, words.size() > 1 ? 2 * score : score);
      }
    } else if (label.equals(Labels.EMAIL) || label.equals(Labels.USERNAME)) {
      learnLogin(item.split("@", 2)[0], score);
    }
  }

  /** jane.doe gives away a Jane and a Doe. */
  private void learnLogin(String login, float score) {
    List<Word> words = Words.of(login);
    for (Word word : words) {
      if (words.size() > 1
          && word.key().length() > 2
          && Words.countDigits(word.key()) == 0
          && !Words.isOrdinary(word.key())) {
        addPartOfName(login, word, score, 0);
      }
    }
  }

  private void addPartOfName(String name, Word word, float score, float rank) {
    String key = word.key();
    if (!PARTICLES.contains(key) && !Words.TITLES.contains(key)) {
      add(name, List.of(word), Labels.PERSON, score, rank);
      if (!onlyDistinctive && key.length() >= SHORTEST_WITHIN_WORD && !Words.isOrdinary(key)) {
        nameWords.putIfAbsent(key, new Term(Labels.PERSON, score, false, rank));
      }
    }
  }

  private void add(String item, List<Word> words, String label, float score, float rank) {
    List<String> keys = words.stream().map(Word::key).toList();
    String letters = String.join("", keys);
    boolean hasDigits = Words.countDigits(letters) > 0;
    boolean ordinary = keys.size() == 1 && Words.isOrdinary(letters);
    if (letters.length() < (hasDigits ? 4 : 2) + (onlyDistinctive ? 2 : 0)) {
      return;
    }
    boolean capitalised = Character.isUpperCase(item.charAt(words.get(0).start()));
    if (ordinary && (onlyDistinctive || letters.length() < 3 || !capitalised)) {
      return;
    }
    Term term = new Term(label, score, ordinary || letters.length() < 3, rank);
    phrases.add(keys, term, (old, next) -> next.rank > old.rank ? next : old);
    if (keys.size() > 1 && Labels.isNumber(label)) {
      phrases.add(List.of(letters), term, (old, next) -> old);
    }
  }

  void findWords(String text, List<Word> words, Consumer<Span> found) {
    phrases.find(
        words,
        (start, end, term) -> {
          if (!term.needsCapital || Character.isUpperCase(text.charAt(start))) {
            Edges.cells(text, term.at(start, end), !Labels.isName(term.label)).forEach(found);
          }
        });
  }

  /** As in {@code jmarchetti}, {@code kowalczyk84} and {@code AnnikaL}. */
  void findWithinWords(List<Word> words, Consumer<Span> found) {
    for (int i = 0; !nameWords.isEmpty() && i < words.size(); i++) {
      Word word = words.get(i);
      Term name = nameIn(word.key());
      if (name != null) {
        found.accept(name.at(word.start(), word.end()));
      }
    }
  }

  private @Nullable Term nameIn(String key) {
    if (key.length() > LONGEST_LOGIN || Words.isOrdinary(key)) {
      return null;
    }
    int end = key.length();
    while (end > 0 && Words.isDigit(key.charAt(end - 1))) {
      end--;
    }
    for (int length = end; length >= SHORTEST_WITHIN_WORD; length--) {
      Term name = nameWords.get(key.substring(0, length));
      name = name != null ? name : nameWords.get(key.substring(end - length, end));
      if (name != null
          && length < key.length()
          && (length > 4
              || end - length < 2
              || nameWords.containsKey(key.substring(length, end)))) {
        return name;
      }
    }
    return null;
  }
}

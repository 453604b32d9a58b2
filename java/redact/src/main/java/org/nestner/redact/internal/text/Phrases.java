package org.nestner.redact.internal.text;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.nestner.redact.internal.text.Words.Word;

/** A trie of phrases, which match whole words in any case and with any punctuation between. */
public final class Phrases<T> {
  /** Bounds the work at each word of a text. */
  private static final int LONGEST = 32;

  /** Where a phrase stands in a text. */
  public record Place(int start, int end) {}

  private final Map<String, Phrases<T>> next = new HashMap<>(2);
  private @Nullable T value;

  /** Of two values for one phrase, the first stays. */
  public void add(List<String> words, T newValue) {
    Phrases<T> node = this;
    for (String word : words.subList(0, Math.min(LONGEST, words.size()))) {
      node = node.next.computeIfAbsent(word, unused -> new Phrases<>());
    }
    if (node.value == null) {
      node.value = newValue;
    }
  }

  public boolean isEmpty() {
    return next.isEmpty();
  }

  public void find(List<Word> words, BiConsumer<Place, T> found) {
    for (int first = 0; first < words.size(); first++) {
      Phrases<T> node = this;
      for (int last = first; last < words.size(); last++) {
        node = node.next.get(words.get(last).key());
        if (node == null) {
          break;
        }
        if (node.value != null) {
          found.accept(new Place(words.get(first).start(), words.get(last).end()), node.value);
        }
      }
    }
  }
}

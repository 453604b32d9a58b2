package org.nestner.redact.internal.text;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import org.nestner.redact.internal.text.Words.Word;

/** A trie of phrases, which match whole words in any case and with any punctuation between. */
public final class Phrases<T> {
  /** Bounds the work at each word of a text. */
  private static final int LONGEST = 32;

  /** Takes each place where a phrase stands. */
  public interface Sink<T> {
    void accept(int start, int end, T value);
  }

  private final Map<String, Phrases<T>> next = new HashMap<>(2);
  private @Nullable T value;

  /** {@code merge} chooses between the old and the new value of one phrase. */
  public void add(List<String> words, T newValue, BinaryOperator<T> merge) {
    Phrases<T> node = this;
    for (String word : words.subList(0, Math.min(LONGEST, words.size()))) {
      node = node.next.computeIfAbsent(word, unused -> new Phrases<>());
    }
    node.value = node.value == null ? newValue : merge.apply(node.value, newValue);
  }

  public boolean isEmpty() {
    return next.isEmpty();
  }

  public void find(List<Word> words, Sink<T> found) {
    for (int first = 0; !isEmpty() && first < words.size(); first++) {
      Phrases<T> node = this;
      for (int last = first; last < words.size(); last++) {
        node = node.next.get(words.get(last).key());
        if (node == null) {
          break;
        }
        if (node.value != null) {
          found.accept(words.get(first).start(), words.get(last).end(), node.value);
        }
      }
    }
  }
}

package org.nestner.corpus.internal.rules;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.nestner.SentenceSplitting;
import org.nestner.internal.text.Sentence;
import org.nestner.internal.text.Splitter;
import org.nestner.internal.text.StandardSplitter;
import org.nestner.internal.text.Typography;

/** Any number of phrases, in a tree of their words, so that a text's word costs one look-up. */
final class Phrases {
  private static final int MOST_WORDS = 64;
  private static final Splitter WORDS = new StandardSplitter();

  private record Phrase(List<String> words, StoredRule rule) {}

  private static final class Node {
    Map<String, Node> next = Map.of();
    List<Phrase> phrases = List.of();
  }

  private final Node root = new Node();

  /** Throws {@link IllegalArgumentException} if the phrase has no word, or too many. */
  void add(StoredRule rule) {
    List<Sentence> split = WORDS.split(Typography.plain(rule.pattern()), SentenceSplitting.NONE);
    if (split.isEmpty() || split.get(0).length() > MOST_WORDS) {
      throw new IllegalArgumentException("a phrase must have from 1 to " + MOST_WORDS + " words");
    }
    List<String> words = split.get(0).words();
    Node node = root;
    for (String word : words) {
      node.next = node.next.isEmpty() ? new HashMap<>(2) : node.next;
      node = node.next.computeIfAbsent(key(word), unused -> new Node());
    }
    node.phrases = node.phrases.isEmpty() ? new ArrayList<>(1) : node.phrases;
    if (node.phrases.stream().noneMatch(other -> repeats(other, words, rule))) {
      node.phrases.add(new Phrase(words, rule));
    }
  }

  /** A line break that is left in the plain text is no wrap, so no phrase runs over it. */
  void find(String plain, Consumer<Match> sink) {
    if (!root.next.isEmpty()) {
      WORDS.split(plain, SentenceSplitting.LINES).forEach(line -> find(line, sink));
    }
  }

  private void find(Sentence line, Consumer<Match> sink) {
    String[] keys = new String[line.length()];
    Arrays.setAll(keys, i -> key(line.words().get(i)));
    for (int first = 0; first < keys.length; first++) {
      Node node = root.next.get(keys[first]);
      for (int end = first + 1; node != null; end++) {
        for (Phrase phrase : node.phrases) {
          if (phrase.rule().ignoreCase()
              || phrase.words().equals(line.words().subList(first, end))) {
            sink.accept(new Match(line.starts()[first], line.ends()[end - 1], phrase.rule()));
          }
        }
        node = end < keys.length ? node.next.get(keys[end]) : null;
      }
    }
  }

  private static boolean repeats(Phrase earlier, List<String> words, StoredRule rule) {
    return earlier.rule().label().equals(rule.label())
        && (earlier.rule().ignoreCase() || (!rule.ignoreCase() && earlier.words().equals(words)));
  }

  /** By way of upper case, so that "Straße" meets "STRASSE". */
  static String key(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (word.charAt(i) > 0x7F) {
        return word.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
      }
    }
    return word.toLowerCase(Locale.ROOT);
  }
}

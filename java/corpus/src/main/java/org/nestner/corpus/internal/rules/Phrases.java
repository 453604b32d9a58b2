package org.nestner.corpus.internal.rules;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.nestner.SentenceSplitting;
import org.nestner.corpus.Rule;
import org.nestner.internal.Interrupts;
import org.nestner.internal.text.Sentence;
import org.nestner.internal.text.Spaces;
import org.nestner.internal.text.Splitter;
import org.nestner.internal.text.StandardSplitter;
import org.nestner.internal.text.Typography;
import org.nestner.internal.text.WordScanner;

/** Any number of phrases, in a tree of their words, so that a text's word costs one look-up. */
final class Phrases {
  private static final int MOST_WORDS = 64;
  private static final Splitter WORDS = new StandardSplitter();

  private record Phrase(List<String> words, Rule rule) {}

  private static final class Node {
    Map<String, Node> next = Map.of();
    List<Phrase> phrases = List.of();
  }

  private final Node root = new Node();

  /** Throws {@link IllegalArgumentException} if the phrase has no word, or too many. */
  void add(Rule rule) {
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

  /** Reads a word at a time, so that a long text takes no memory. */
  void find(String tidied, Matches matches) {
    if (!root.next.isEmpty()) {
      WordScanner.scan(tidied, 0, tidied.length(), new Search(tidied, matches));
    }
  }

  private final class Search implements WordScanner.Sink {
    private final String text;
    private final Matches matches;

    /** The last words and their starts, in a ring. */
    private final String[] words = new String[MOST_WORDS];

    private final int[] starts = new int[MOST_WORDS];

    /** The beginnings of phrases that end at the last word. */
    private final List<Node> open = new ArrayList<>();

    private int count;
    private int lastEnd;

    Search(String text, Matches matches) {
      this.text = text;
      this.matches = matches;
    }

    @Override
    public void word(String form, int start, int end) {
      Interrupts.check();
      // A line break that is left in a tidied text is no wrap, so no phrase runs over it.
      for (int at = lastEnd; at < start && !open.isEmpty(); at++) {
        if (Spaces.isLineBreak(text.charAt(at))) {
          open.clear();
        }
      }
      lastEnd = end;
      words[count % MOST_WORDS] = form;
      starts[count++ % MOST_WORDS] = start;
      open.add(root);
      String key = key(form);
      int kept = 0;
      for (int i = 0; i < open.size(); i++) {
        Node node = open.get(i).next.get(key);
        if (node != null) {
          open.set(kept++, node);
          node.phrases.forEach(phrase -> report(phrase, end));
        }
      }
      open.subList(kept, open.size()).clear();
    }

    private void report(Phrase phrase, int end) {
      int first = count - phrase.words().size();
      for (int word = first; word < count && !phrase.rule().ignoresCase(); word++) {
        if (!phrase.words().get(word - first).equals(words[word % MOST_WORDS])) {
          return;
        }
      }
      int start = starts[first % MOST_WORDS];
      if (end - start > 2 || !isPartOfSymbol(start, end)) {
        matches.add(start, end, phrase.rule());
      }
    }

    /** The splitter cuts C++, C#, R&D and AT&T, but a letter or two of them are no word. */
    private boolean isPartOfSymbol(int start, int end) {
      return text.startsWith("++", end)
          || text.startsWith("#", end)
          || joins(end)
          || joins(start - 1);
    }

    private boolean joins(int at) {
      return at > 0
          && at + 1 < text.length()
          && text.charAt(at) == '&'
          && Character.isLetter(text.charAt(at - 1))
          && Character.isLetter(text.charAt(at + 1));
    }
  }

  private static boolean repeats(Phrase earlier, List<String> words, Rule rule) {
    return earlier.rule().label().equals(rule.label())
        && (earlier.rule().ignoresCase() || (!rule.ignoresCase() && earlier.words().equals(words)));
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

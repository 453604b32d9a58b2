package org.nestner.internal.network.gliner;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.nestner.internal.network.Window;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.tokenizer.Tokenizer;

/**
 * Fits a batch and its labels into what the encoder can read: labels in groups, each with a prompt,
 * and texts in overlapping windows that leave room for the longest prompt.
 */
final class WindowPlan {
  /** A window of the text with this number. */
  record Part(int text, Window window, List<String> words) {}

  private final GlinerConfig config;
  private final Tokenizer tokenizer;
  private final int room;
  private final Map<String, int[]> idsOfWord = new HashMap<>();
  private final List<List<String>> groups = new ArrayList<>();
  private final List<Part> parts = new ArrayList<>();

  WindowPlan(GlinerConfig config, ProjectedEncoder encoder, WordBatch batch, List<String> labels) {
    this.config = config;
    this.tokenizer = encoder.layout().tokenizer();
    this.room = encoder.room();
    group(labels);
    int left = room - groups.stream().mapToInt(own -> pieces(prompt(own))).max().orElseThrow();
    for (int text = 0; text < batch.sentences().count(); text++) {
      cut(
          text,
          batch.words().subList(batch.sentences().start(text), batch.sentences().end(text)),
          left);
    }
  }

  /** The labels, in their order. */
  List<List<String>> groups() {
    return groups;
  }

  List<Part> parts() {
    return parts;
  }

  /** The words that come before the text; none for a bi-encoder. */
  List<String> prompt(List<String> labels) {
    List<String> words = new ArrayList<>();
    GlinerConfig.Prompt prompt = config.prompt();
    if (prompt != null) {
      labels.forEach(label -> words.addAll(List.of(prompt.marker(), label)));
      words.add(prompt.separator());
    }
    return words;
  }

  /** Of a word that would fill most of a window, only the start is read. */
  int[] ids(String word) {
    return idsOfWord.computeIfAbsent(
        word,
        own -> {
          int[] ids = tokenizer.wordIds(own);
          return Arrays.copyOf(ids, Math.min(ids.length, Math.max(1, room / 3)));
        });
  }

  private int pieces(List<String> words) {
    return words.stream().mapToInt(word -> ids(word).length).sum();
  }

  /** A prompt takes at most half of a window. */
  private void group(List<String> labels) {
    int used = 0;
    for (String label : labels) {
      int cost = config.prompt() == null ? 0 : 1 + ids(label).length;
      if (groups.isEmpty() || used + cost >= room / 2) {
        groups.add(new ArrayList<>());
        used = 0;
      }
      groups.get(groups.size() - 1).add(label);
      used += cost;
    }
  }

  private void cut(int text, List<String> words, int budget) {
    for (int from = 0, ownedFrom = 0; ownedFrom < words.size(); ) {
      int to = from;
      for (int spent = 0; to < Math.min(words.size(), from + config.windowWords()); to++) {
        spent += ids(words.get(to)).length;
        if (spent > budget && to > from) {
          break;
        }
      }
      int length = to - from;
      int overlap =
          to == words.size()
              ? 0
              : Math.min(length / 2, Math.max(length / 8, 2 * config.longestSpan()));
      int ownedTo = Math.max(ownedFrom, to - overlap / 2);
      parts.add(new Part(text, new Window(from, to, ownedFrom, ownedTo), words.subList(from, to)));
      ownedFrom = ownedTo;
      from = to - overlap;
    }
  }
}

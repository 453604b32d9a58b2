package org.nestner.internal.network;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Sequences;

/** The words of some sentences, end to end. */
public record WordBatch(List<String> words, Sequences sentences) {
  public static WordBatch of(List<List<String>> sentences) {
    List<String> words = new ArrayList<>();
    int[] lengths = new int[sentences.size()];
    for (int i = 0; i < lengths.length; i++) {
      words.addAll(sentences.get(i));
      lengths[i] = sentences.get(i).size();
    }
    return new WordBatch(words, Sequences.ofLengths(lengths));
  }

  /** Each different word once, for work that depends on the word alone. */
  public Rows distinct() {
    Map<String, Integer> rowOf = new LinkedHashMap<>();
    int[] rows = new int[words.size()];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = rowOf.computeIfAbsent(words.get(i), word -> rowOf.size());
    }
    return new Rows(of(List.of(new ArrayList<>(rowOf.keySet()))), rows);
  }

  /**
   * The words to compute features for.
   *
   * @param rowOfWord for each word of the original batch, its row in {@code batch}
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record Rows(WordBatch batch, int[] rowOfWord) {}

  /** Sentences with a marker at each end, and the rows of their own words. */
  public record Fenced(WordBatch batch, RowLists inner) {}

  public Fenced between(String start, String end) {
    List<List<String>> fenced = new ArrayList<>();
    int[] rows = new int[sentences.rows()];
    for (int i = 0; i < sentences.count(); i++) {
      List<String> own = new ArrayList<>(List.of(start));
      for (int word = sentences.start(i); word < sentences.end(i); word++) {
        own.add(words.get(word));
        rows[word] = word + 2 * i + 1;
      }
      own.add(end);
      fenced.add(own);
    }
    return new Fenced(of(fenced), RowLists.single(rows));
  }
}

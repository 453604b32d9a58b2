package org.nestner.internal.network;

import java.util.ArrayList;
import java.util.List;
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
    int[] rows = new int[words.size()];
    List<String> different = new ArrayList<>(rows.length);
    // Open addressing, at most half full. A slot holds a row plus one.
    int[] slots = new int[Integer.highestOneBit(rows.length) << 2];
    for (int i = 0; i < rows.length; i++) {
      String word = words.get(i);
      int slot = ((word.hashCode() * 0x9E3779B1) >>> 8) & (slots.length - 1);
      while (slots[slot] != 0 && !different.get(slots[slot] - 1).equals(word)) {
        slot = (slot + 1) & (slots.length - 1);
      }
      if (slots[slot] == 0) {
        different.add(word);
        slots[slot] = different.size();
      }
      rows[i] = slots[slot] - 1;
    }
    return new Rows(new WordBatch(different, Sequences.ofLengths(different.size())), rows);
  }

  /** Every word in its place, for work that depends on the sentence. */
  public Rows each() {
    return new Rows(this, RowLists.all(words.size()).indices());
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

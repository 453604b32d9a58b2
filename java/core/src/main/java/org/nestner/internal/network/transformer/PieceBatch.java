package org.nestner.internal.network.transformer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.nesting.Span;
import org.nestner.internal.nesting.TagSet;

/**
 * The rows that an encoder computes for some sentences. A long sentence has several overlapping
 * windows, so a piece can have several rows; it is read from the one with the most context.
 */
public final class PieceBatch {
  /** The word of a special token's row. */
  static final int NO_WORD = -1;

  /**
   * One sentence, with rows, pieces and words counted from its own start.
   *
   * @param firstPieces for each word its first piece, and then the number of pieces
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Rows(
      int[] windowLengths,
      int[] ids,
      int[] positions,
      int[] wordOfRow,
      int[] firstPieces,
      int[] rowOfPiece) {

    int count() {
      return ids.length;
    }

    int words() {
      return firstPieces.length - 1;
    }
  }

  private final List<Rows> sentences;
  private final Sequences rows;
  private final Sequences windows;

  PieceBatch(List<Rows> sentences) {
    this.sentences = sentences;
    this.rows = Sequences.ofLengths(sentences.stream().mapToInt(Rows::count).toArray());
    this.windows = Sequences.ofLengths(joined(Rows::windowLengths));
  }

  /** The sequences within which rows attend to each other. */
  public Sequences windows() {
    return windows;
  }

  public int[] ids() {
    return joined(Rows::ids);
  }

  public int[] positions() {
    return joined(Rows::positions);
  }

  /** A batch of some of these sentences, by their numbers. */
  public PieceBatch select(int[] members) {
    return new PieceBatch(Arrays.stream(members).mapToObj(sentences::get).toList());
  }

  /** For each row of {@link #select}'s batch, its row in this one. */
  public int[] rowsOf(int[] members) {
    return Arrays.stream(members)
        .flatMap(member -> IntStream.range(rows.start(member), rows.end(member)))
        .toArray();
  }

  /** For each word, the rows of its first piece, its last, or all; none if it has no piece. */
  RowLists wordRows(Pooling part) {
    int[] offsets = new int[sentences.stream().mapToInt(Rows::words).sum() + 1];
    int[] indices = new int[rows.rows()];
    int words = 0;
    int count = 0;
    for (int i = 0; i < sentences.size(); i++) {
      Rows sentence = sentences.get(i);
      for (int word = 0; word < sentence.words(); word++) {
        int start = sentence.firstPieces()[word];
        int end = sentence.firstPieces()[word + 1];
        int from = part == Pooling.LAST ? Math.max(start, end - 1) : start;
        int to = part == Pooling.FIRST ? Math.min(start + 1, end) : end;
        for (int piece = from; piece < to; piece++) {
          indices[count++] = rows.start(i) + sentence.rowOfPiece()[piece];
        }
        offsets[++words] = count;
      }
    }
    return new RowLists(offsets, Arrays.copyOf(indices, count), part == Pooling.MEAN);
  }

  /** For each row, the tag that its word has in each mention of its sentence that covers it. */
  public RowLists tagsOf(List<? extends Collection<Span>> mentions, TagSet tags) {
    int[] offsets = new int[rows.rows() + 1];
    IntStream.Builder indices = IntStream.builder();
    int row = 0;
    for (int i = 0; i < sentences.size(); i++) {
      List<List<Integer>> byWord = tagsByWord(mentions.get(i), sentences.get(i).words(), tags);
      for (int word : sentences.get(i).wordOfRow()) {
        List<Integer> own = word == NO_WORD ? List.of() : byWord.get(word);
        own.forEach(indices::add);
        offsets[row + 1] = offsets[row] + own.size();
        row++;
      }
    }
    return new RowLists(offsets, indices.build().toArray(), false);
  }

  private static List<List<Integer>> tagsByWord(Collection<Span> mentions, int words, TagSet tags) {
    List<List<Integer>> byWord =
        Stream.<List<Integer>>generate(ArrayList::new).limit(words).toList();
    for (Span mention : mentions) {
      int length = mention.length();
      int[] spelled = tags.encode(List.of(new Span(0, length, mention.label())), length);
      for (int i = 0; i < length; i++) {
        byWord.get(mention.start() + i).add(spelled[i]);
      }
    }
    return byWord;
  }

  private int[] joined(Function<Rows, int[]> part) {
    return sentences.stream().map(part).flatMapToInt(Arrays::stream).toArray();
  }
}

package org.nestner.internal.network.transformer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.network.Window;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.tokenizer.Tokenizer;

/** Lays the words of sentences out as the sequences of pieces that an encoder reads. */
public final class PieceLayout {
  /** Of a word with more pieces than this, only the two ends are read. */
  private static final int MOST_WORD_PIECES = 1024;

  /** About 1,400 English words. */
  private static final int READING_CHARACTERS = 8192;

  private final EncoderConfig config;
  private final Tokenizer tokenizer;
  private final int[] before;
  private final int[] after;

  public PieceLayout(EncoderConfig config, Tokenizer tokenizer) {
    this.config = config;
    this.tokenizer = tokenizer;
    this.before = tokenizer.before();
    this.after = tokenizer.after();
  }

  /**
   * The parts of a sentence that are decoded apart. They only bound memory: the encoder's own
   * windows are much shorter, and are joined again before anything is decoded.
   */
  public static List<Window> readings(List<String> words) {
    return Window.costingAtMost(
        READING_CHARACTERS,
        words.size(),
        word -> 1 + Math.min(words.get(word).length(), MOST_WORD_PIECES));
  }

  public Tokenizer tokenizer() {
    return tokenizer;
  }

  public boolean isOnePiece(String word) {
    return tokenizer.wordIds(word).length == 1;
  }

  /** Tokenizes each word by itself. */
  public PieceBatch lay(WordBatch batch) {
    return lay(batch, tokenizer::wordIds);
  }

  public PieceBatch lay(WordBatch batch, Function<String, int[]> idsOfWord) {
    Sequences sentences = batch.sentences();
    List<PieceBatch.Rows> laid = new ArrayList<>(sentences.count());
    for (int i = 0; i < sentences.count(); i++) {
      List<String> words = batch.words().subList(sentences.start(i), sentences.end(i));
      laid.add(laySentence(words.stream().map(idsOfWord).map(PieceLayout::ends).toList()));
    }
    return new PieceBatch(laid);
  }

  private PieceBatch.Rows laySentence(List<int[]> words) {
    int[] firstPieces = new int[words.size() + 1];
    for (int word = 0; word < words.size(); word++) {
      firstPieces[word + 1] = firstPieces[word] + words.get(word).length;
    }
    int[] pieces = new int[firstPieces[words.size()]];
    int[] wordOfPiece = new int[pieces.length];
    for (int word = 0; word < words.size(); word++) {
      System.arraycopy(words.get(word), 0, pieces, firstPieces[word], words.get(word).length);
      Arrays.fill(wordOfPiece, firstPieces[word], firstPieces[word + 1], word);
    }
    int specials = before.length + after.length;
    List<Window> windows = Window.over(pieces.length, config.window() - specials, config.overlap());
    int[] lengths = windows.stream().mapToInt(window -> window.length() + specials).toArray();
    int[] ids = new int[Arrays.stream(lengths).sum()];
    int[] wordOfRow = new int[ids.length];
    Arrays.fill(wordOfRow, PieceBatch.NO_WORD);
    int[] rowOfPiece = new int[pieces.length];
    int row = 0;
    for (Window window : windows) {
      System.arraycopy(before, 0, ids, row, before.length);
      row += before.length;
      System.arraycopy(pieces, window.from(), ids, row, window.length());
      System.arraycopy(wordOfPiece, window.from(), wordOfRow, row, window.length());
      for (int piece = window.ownedFrom(); piece < window.ownedTo(); piece++) {
        rowOfPiece[piece] = row + piece - window.from();
      }
      row += window.length();
      System.arraycopy(after, 0, ids, row, after.length);
      row += after.length;
    }
    return new PieceBatch.Rows(
        lengths, ids, positions(ids, lengths), wordOfRow, firstPieces, rowOfPiece);
  }

  private int[] positions(int[] ids, int[] windowLengths) {
    int padding = config.paddingId().orElse(-1);
    int[] positions = new int[ids.length];
    int row = 0;
    for (int length : windowLengths) {
      for (int end = row + length, next = padding + 1; row < end; row++) {
        positions[row] = ids[row] == padding ? padding : next++;
      }
    }
    return positions;
  }

  private static int[] ends(int[] ids) {
    if (ids.length <= MOST_WORD_PIECES) {
      return ids;
    }
    int half = MOST_WORD_PIECES / 2;
    int[] ends = Arrays.copyOf(ids, MOST_WORD_PIECES);
    System.arraycopy(ids, ids.length - half, ends, half, half);
    return ends;
  }
}

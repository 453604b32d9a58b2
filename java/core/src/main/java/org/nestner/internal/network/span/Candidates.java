package org.nestner.internal.network.span;

import java.util.Arrays;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.nesting.Overflow;

/** The spans of a batch that are worth classifying, as the rows of their first and last words. */
public final class Candidates {
  // The columns of a word's boundary scores: it starts a mention, ends one, or lies in one.
  public static final int STARTS = 0;
  public static final int ENDS = 1;
  public static final int INSIDE = 2;
  public static final int BOUNDARY_SCORES = 3;

  /** The logit of about 3%. It leaves about two candidates for each mention. */
  private static final float LEAST_SCORE = -3.5f;

  private int[] firsts = new int[32];
  private int[] lasts = new int[32];
  private float[] weakest = new float[32];
  private int count;

  /** The spans that may start, end and hold each of their words, in the order of those rows. */
  public static Candidates of(Matrix boundaries, Sequences sentences, int longestSpan) {
    Candidates candidates = new Candidates();
    float[] scores = boundaries.values();
    for (float score : scores) {
      Overflow.requireNumber(score);
    }
    for (int sentence = 0; sentence < sentences.count(); sentence++) {
      int end = sentences.end(sentence);
      for (int first = sentences.start(sentence); first < end; first++) {
        if (scores[BOUNDARY_SCORES * first + STARTS] > LEAST_SCORE) {
          candidates.addStartingAt(first, Math.min(end, first + longestSpan), scores);
        }
      }
    }
    return candidates;
  }

  private void addStartingAt(int first, int limit, float[] scores) {
    float least = scores[BOUNDARY_SCORES * first + STARTS];
    for (int last = first; last < limit && least > LEAST_SCORE; last++) {
      least = Math.min(least, scores[BOUNDARY_SCORES * last + INSIDE]);
      float own = Math.min(least, scores[BOUNDARY_SCORES * last + ENDS]);
      if (own > LEAST_SCORE) {
        add(first, last);
        weakest[count - 1] = own;
      }
    }
  }

  /** The least probable of what the span needs: its start, its end, and each word inside. */
  float boundaryProbability(int candidate) {
    return (float) (1 / (1 + Math.exp(-weakest[candidate])));
  }

  public void add(int first, int last) {
    if (count == firsts.length) {
      firsts = Arrays.copyOf(firsts, 2 * count);
      lasts = Arrays.copyOf(lasts, 2 * count);
      weakest = Arrays.copyOf(weakest, 2 * count);
    }
    weakest[count] = Float.POSITIVE_INFINITY;
    firsts[count] = first;
    lasts[count++] = last;
  }

  public int count() {
    return count;
  }

  public int first(int candidate) {
    return firsts[candidate];
  }

  public int last(int candidate) {
    return lasts[candidate];
  }

  /** What the features of some candidates are gathered from. */
  public record Rows(RowLists firsts, RowLists lasts, RowLists words, RowLists lengths) {}

  /** {@code embeddingOfWord} gives each word's row among the embeddings. */
  public Rows rows(int from, int to, int[] embeddingOfWord) {
    int[] offsets = new int[to - from + 1];
    int[] lengths = new int[to - from];
    for (int i = 0; i < lengths.length; i++) {
      int length = lasts[from + i] - firsts[from + i] + 1;
      offsets[i + 1] = offsets[i] + length;
      lengths[i] = Math.min(length, SpanConfig.LENGTH_ROWS) - 1;
    }
    int[] words = new int[offsets[lengths.length]];
    for (int i = 0; i < lengths.length; i++) {
      System.arraycopy(
          embeddingOfWord, firsts[from + i], words, offsets[i], offsets[i + 1] - offsets[i]);
    }
    return new Rows(
        RowLists.single(Arrays.copyOfRange(firsts, from, to)),
        RowLists.single(Arrays.copyOfRange(lasts, from, to)),
        new RowLists(offsets, words, true),
        RowLists.single(lengths));
  }
}

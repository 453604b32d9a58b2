package org.nestner.internal.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.nestner.internal.Interrupts;

/**
 * One or more words as a network reads them.
 *
 * @param words the forms to look up, which may be normalised
 * @param starts where each word begins in the caller's input: a UTF-16 offset or a word index
 * @param ends where each ends, exclusive
 */
@SuppressWarnings("ArrayRecordComponent")
public record Sentence(List<String> words, int[] starts, int[] ends) {
  public int length() {
    return words.size();
  }

  /** The words from {@code from} up to {@code to}. */
  public Sentence slice(int from, int to) {
    return new Sentence(
        words.subList(from, to),
        Arrays.copyOfRange(starts, from, to),
        Arrays.copyOfRange(ends, from, to));
  }

  /** All the words of some sentences as one, or none if there are none. */
  public static List<Sentence> joined(List<Sentence> sentences) {
    Builder all = new Builder();
    for (Sentence sentence : sentences) {
      for (int i = 0; i < sentence.length(); i++) {
        all.add(sentence.words.get(i), sentence.starts[i], sentence.ends[i]);
      }
    }
    return all.build().stream().toList();
  }

  /** The same words at other offsets. A word without width stays so. */
  Sentence moved(IntUnaryOperator newStart, IntUnaryOperator newEnd) {
    int[] movedStarts = new int[starts.length];
    int[] movedEnds = new int[ends.length];
    for (int i = 0; i < starts.length; i++) {
      movedStarts[i] = newStart.applyAsInt(starts[i]);
      movedEnds[i] = starts[i] == ends[i] ? movedStarts[i] : newEnd.applyAsInt(ends[i]);
    }
    return new Sentence(words, movedStarts, movedEnds);
  }

  /** Collects words one by one. */
  public static final class Builder {
    private static final int USUAL_WORDS = 32;

    private final List<String> words = new ArrayList<>(USUAL_WORDS);
    private int[] starts = new int[USUAL_WORDS];
    private int[] ends = new int[USUAL_WORDS];

    public void add(String word, int start, int end) {
      int count = words.size();
      if (count == starts.length) {
        starts = Arrays.copyOf(starts, 2 * count);
        ends = Arrays.copyOf(ends, 2 * count);
      }
      if (count % USUAL_WORDS == 0) {
        Interrupts.check();
      }
      words.add(word);
      starts[count] = start;
      ends[count] = end;
    }

    /** The sentence, or nothing if it has no words. */
    public Optional<Sentence> build() {
      return words.isEmpty()
          ? Optional.empty()
          : Optional.of(
              new Sentence(
                  words, Arrays.copyOf(starts, words.size()), Arrays.copyOf(ends, words.size())));
    }
  }
}

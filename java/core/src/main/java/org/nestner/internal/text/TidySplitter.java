package org.nestner.internal.text;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.nestner.SentenceSplitting;

/**
 * Gives a model's own splitter one plain sentence at a time: with its typography folded, and on one
 * line. Offsets lead back to the caller's characters, and a caller's words pass as they are.
 */
public record TidySplitter(Splitter own, Lexicon lexicon) implements Splitter {
  @Override
  public List<Sentence> split(String text, SentenceSplitting mode) {
    PlainText tidy = new PlainText(text, mode, lexicon);
    String plain = tidy.text();
    BitSet cuts = SentenceCuts.inUnwrapped(plain, mode);
    List<Sentence> sentences = new ArrayList<>();
    for (int from = 0, to; from < plain.length(); from = to) {
      int cut = cuts.nextSetBit(from + 1);
      to = cut < 0 ? plain.length() : cut;
      for (Sentence sentence : words(plain, from, to)) {
        sentences.add(tidy.restore(sentence));
      }
    }
    return sentences;
  }

  @Override
  public Optional<Sentence> split(List<String> words) {
    return own.split(words);
  }

  private List<Sentence> words(String text, int from, int to) {
    int start = from;
    int end = to;
    while (start < end && Spaces.isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && Spaces.isSpace(text.charAt(end - 1))) {
      end--;
    }
    if (start == end) {
      return List.of();
    }
    List<Sentence> found = own.split(text.substring(start, end), SentenceSplitting.NONE);
    int shift = start;
    return shift == 0 || found.isEmpty()
        ? found
        : List.of(found.get(0).moved(at -> at + shift, at -> at + shift));
  }
}

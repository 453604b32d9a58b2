package org.nestner.internal.text;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.nestner.SentenceSplitting;

/** The splitter of the models that we train. It also splits a caller's words further. */
public final class StandardSplitter implements Splitter {
  /** Whether a text holds anything that this splitter takes for a word. */
  public static boolean isVisible(String text) {
    return text.codePoints().anyMatch(WordScanner::startsWord);
  }

  @Override
  public List<Sentence> split(String text, SentenceSplitting mode) {
    List<Sentence> sentences = new ArrayList<>();
    BitSet cuts = SentenceCuts.inWrapped(text, mode);
    for (int from = 0, to; from < text.length(); from = to) {
      int cut = cuts.nextSetBit(from + 1);
      to = cut < 0 ? text.length() : cut;
      sentence(text, from, to).ifPresent(sentences::add);
    }
    return sentences;
  }

  @Override
  public Optional<Sentence> sentence(String text, int from, int to) {
    Sentence.Builder sentence = new Sentence.Builder();
    WordScanner.scan(text, from, to, sentence::add);
    return sentence.build();
  }

  @Override
  public Optional<Sentence> split(List<String> words) {
    Sentence.Builder sentence = new Sentence.Builder();
    for (int i = 0; i < words.size(); i++) {
      int index = i;
      String word = words.get(i);
      WordScanner.scan(
          word, 0, word.length(), (form, start, end) -> sentence.add(form, index, index + 1));
    }
    return sentence.build();
  }
}

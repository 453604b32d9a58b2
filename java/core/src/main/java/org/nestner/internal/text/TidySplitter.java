package org.nestner.internal.text;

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
    PlainText plain = new PlainText(text, mode, lexicon);
    return plain.sentences(own, 0, plain.text().length()).stream().map(plain::restore).toList();
  }

  @Override
  public Optional<Sentence> split(List<String> words) {
    return own.split(words);
  }
}

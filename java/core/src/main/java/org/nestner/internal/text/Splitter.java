package org.nestner.internal.text;

import java.util.List;
import java.util.Optional;
import org.nestner.SentenceSplitting;

/** A model's way of turning input into sentences of words. */
public interface Splitter {
  /** The name of the splitter of the models that we train. */
  String STANDARD = "standard";

  /** The name of the splitter that a token classifier makes of its own tokenizer. */
  String TOKENIZER = "tokenizer";

  /** The sentences of a text, with UTF-16 offsets. With {@code NONE} there is at most one. */
  List<Sentence> split(String text, SentenceSplitting mode);

  /** The one sentence between two offsets of a text, if anything in it is visible. */
  default Optional<Sentence> sentence(String text, int from, int to) {
    return split(text.substring(from, to), SentenceSplitting.NONE).stream()
        .findFirst()
        .map(sentence -> sentence.moved(at -> at + from, at -> at + from));
  }

  /** The sentence that a caller's words make, with word indices, if anything in them is visible. */
  Optional<Sentence> split(List<String> words);
}

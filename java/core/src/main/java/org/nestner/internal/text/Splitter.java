package org.nestner.internal.text;

import java.util.List;
import java.util.Optional;
import org.nestner.SentenceSplitting;
import org.nestner.internal.text.flair.FlairSplitter;

/** A model's way of turning input into sentences of words. */
public interface Splitter {
  /** The name of the splitter of the models that we train. */
  String STANDARD = "standard";

  /** The name of the splitter that a token classifier makes of its own tokenizer. */
  String TOKENIZER = "tokenizer";

  /** The splitter that a model's config names, if this release has it. */
  static Optional<Splitter> named(String name) {
    return switch (name) {
      case STANDARD -> Optional.of(new StandardSplitter());
      case FlairSplitter.NAME -> Optional.of(new FlairSplitter());
      default -> Optional.empty();
    };
  }

  /** The sentences of a text, with UTF-16 offsets. */
  List<Sentence> split(String text, SentenceSplitting mode);

  /** The sentence that a caller's words make, with word indices, if anything in them is visible. */
  Optional<Sentence> split(List<String> words);
}

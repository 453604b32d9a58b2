package org.nestner.corpus.internal;

import java.util.List;

/** What a document says: raw text, or one sentence that is already split. */
public sealed interface Content {
  /** The text, or the tokens joined by spaces. */
  default String joined() {
    return this instanceof Tokens sentence
        ? String.join(" ", sentence.tokens())
        : ((Text) this).text();
  }

  /** Raw text. Offsets count UTF-16 units. */
  record Text(String text) implements Content {}

  /** One sentence. Offsets count tokens. */
  record Tokens(List<String> tokens) implements Content {}
}

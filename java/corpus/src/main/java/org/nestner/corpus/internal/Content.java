package org.nestner.corpus.internal;

import java.util.List;

/** What a document says: raw text, or one sentence that is already split. */
public sealed interface Content {
  /** Raw text. Offsets count UTF-16 units. */
  record Text(String text) implements Content {}

  /** One sentence. Offsets count tokens. */
  record Tokens(List<String> tokens) implements Content {}
}

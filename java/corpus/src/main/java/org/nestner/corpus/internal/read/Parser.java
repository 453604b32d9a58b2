package org.nestner.corpus.internal.read;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Document;

/** Reads one input's documents. */
interface Parser {
  /**
   * The next document, or null after the last.
   *
   * @throws BadRecord if this one cannot be read but the next may be
   */
  @Nullable Document next() throws IOException;
}

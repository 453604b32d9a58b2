package org.nestner.documents.internal.format;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The chunks of one file, which make up all of it. */
public interface Chunks {
  /**
   * The next chunk, or null after the last.
   *
   * @throws BadRecord if this one cannot be read but the next may be
   */
  @Nullable Chunk next() throws IOException;
}

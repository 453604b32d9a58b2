package org.nestner.corpus.internal.write;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Document;

/** Writes documents with their mentions, one after another. */
public interface DocumentWriter extends Closeable {
  void write(Document document) throws IOException;

  /** Stands in for a document that could not be read, if the format has a way to. */
  default void writeError(@Nullable String id, String message) throws IOException {}

  /** Writes what was held back, since someone waits for it. More documents may follow. */
  default void catchUp() throws IOException {}

  /** Completes the output. */
  default void finish() throws IOException {
    catchUp();
  }

  /** Frees what the writer holds, but leaves its destination open. */
  @Override
  default void close() throws IOException {}
}

package org.nestner.corpus.internal.write;

import java.io.Closeable;
import java.io.IOException;
import org.nestner.corpus.Document;

/** Writes documents with their mentions, one after another. */
public interface DocumentWriter extends Closeable {
  void write(Document document) throws IOException;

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

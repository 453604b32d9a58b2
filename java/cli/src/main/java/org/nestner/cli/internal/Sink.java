package org.nestner.cli.internal;

import java.io.IOException;
import org.nestner.corpus.Document;

/** Receives a result for each document, in order. */
interface Sink<R> {
  void accept(Document document, R result) throws IOException;

  /**
   * Called when everything read so far has been answered.
   *
   * @param isPaused whether no more input has arrived yet
   */
  default void flush(boolean isPaused) throws IOException {}
}

package org.nestner.cli.internal;

import java.io.IOException;
import org.nestner.corpus.Document;

/** Receives a result for each document, in order. */
interface Sink<R> {
  void accept(Document document, R result) throws IOException;

  /** Called in the turn of a document that the models cannot read, under --skip-bad-lines. */
  default void skip(Document document, String message) throws IOException {}

  /** Likewise for a record that is no document. */
  default void skip(String message) throws IOException {}

  /**
   * Called when everything read so far has been answered.
   *
   * @param isPaused whether no more input has arrived yet
   */
  default void flush(boolean isPaused) throws IOException {}
}

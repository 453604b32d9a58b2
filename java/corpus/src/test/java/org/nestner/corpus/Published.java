package org.nestner.corpus;

import org.nestner.corpus.internal.StoredDocument;

/** Lets the tests of the readers hand what they read to the public API. */
public final class Published {
  private Published() {}

  public static Document of(StoredDocument stored) {
    return new Document(stored);
  }
}

package org.nestner.internal.network.embed;

import java.util.List;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.network.WordBatch;

/** Gives each word a vector. */
public interface Embedder {
  /** Whether a word's vector depends on the rest of its sentence. */
  boolean isContextual();

  /** Whether it has an entry for a whole word. */
  default boolean knows(String word) {
    return false;
  }

  default Casing casing() {
    return Casing.AS_WRITTEN;
  }

  /**
   * Returns lookups that, gathered, give one row a word. They are not gathered here, so that one
   * gather can concatenate all embedders.
   */
  List<Lookup> embed(Workspace workspace, WordBatch batch);
}

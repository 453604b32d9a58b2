package org.nestner.internal.network.crf;

import java.util.List;
import java.util.OptionalInt;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.Decoding;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.ScoredSpan;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.Workspaces;

/** A network that scores tags, for one or two CRF taggers that {@link IterativeCrf} runs. */
public interface CrfNetwork extends Network {
  TagSet tags();

  /** The most passes that make sense, or empty to iterate until nothing is new. */
  default OptionalInt passLimit() {
    return OptionalInt.empty();
  }

  /**
   * Computes what all taggers share. Its tensors last until the workspace is reset, and are ready
   * to be read from other workspaces.
   */
  Encoding encode(Workspace workspace, WordBatch batch);

  @Override
  default List<List<ScoredSpan>> find(WordBatch batch, Decoding decoding, Workspaces workspaces) {
    return new IterativeCrf(this, batch, decoding).find(workspaces);
  }

  /** A batch, as far as the taggers share it. */
  interface Encoding {
    /** Computes, once, whatever in one tagger does not depend on earlier passes. */
    Tagger prepare(int tagger, Workspace workspace);
  }

  /** One tagger, ready to make passes over one batch. */
  interface Tagger {
    /** The tag scores, one row for each word of the pass. The caller closes them. */
    Tensor emissions(Pass pass);

    Crf crf();

    /** After the last pass, lets the workspace reuse the memory of what was prepared. */
    default void finish() {}
  }
}

package org.nestner.internal.network.gliner;

import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;

/** A head, which scores the words of some windows against their labels. */
interface Scorer {
  /** Receives spans as the rows of their first and last words. */
  interface Sink {
    void accept(int first, int last, int label, float logit);
  }

  /** The part of the work that depends on a label alone. */
  Tensor prepareLabels(Workspace workspace, Tensor labels);

  /**
   * Each word's scores for all labels, in the head's own layout.
   *
   * @param labels prepared: equally many rows for each window, in turn
   */
  Matrix score(Workspace workspace, Tensor words, Tensor labels, Sequences windows);

  /** Gives the spans between two rows whose logits are above a limit. */
  void spansAbove(float limit, Matrix scores, int from, int to, Sink sink);

  float logit(Matrix scores, int first, int last, int label);
}

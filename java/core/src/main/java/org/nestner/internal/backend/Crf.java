package org.nestner.internal.backend;

/** A linear-chain CRF, in the form that one device computes with. */
public interface Crf {
  /** What it was made from. */
  CrfScores hostScores();

  default int tags() {
    return hostScores().tags();
  }
}

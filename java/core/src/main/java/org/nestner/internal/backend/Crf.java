package org.nestner.internal.backend;

/** A linear-chain CRF, in the form that one device computes with. */
public interface Crf {
  int tags();
}

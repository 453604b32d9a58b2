package org.nestner.corpus.internal.read;

/** What a command wants of its input's mentions. */
public enum MentionNeed {
  /** They are about to be replaced, so they are not read. */
  NONE,
  /** They are read where there are any. */
  OPTIONAL,
  /** A document that cannot have any is an error. */
  REQUIRED
}

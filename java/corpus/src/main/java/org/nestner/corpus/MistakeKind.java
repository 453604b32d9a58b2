package org.nestner.corpus;

/**
 * What is wrong with a prediction, or with the lack of one. No annotation is part of two mistakes.
 */
public enum MistakeKind {
  /** The right range with another label. */
  LABEL,
  /** The right label on a range that overlaps the right one. */
  BOUNDARY,
  /** A gold annotation that has neither of those. */
  MISSED,
  /** A prediction that has neither of those. */
  SPURIOUS
}

package org.nestner;

/** How the mentions of the outside-in and the inside-out tagger are combined. */
public enum Policy {
  /** Those of the tagger that finds the outermost mentions first. */
  OUTSIDE_IN,
  /** Those of the tagger that finds the innermost mentions first. */
  INSIDE_OUT,
  /** Those that both found: the highest precision. */
  INTERSECTION,
  /** Those that either found: the highest recall. */
  UNION,
  /** Those whose confidence reaches the threshold of a tagger that found them. */
  PROBABILITY,
  /** Those that a logistic regression over confidences, labels and parents accepts. */
  LINEAR
}

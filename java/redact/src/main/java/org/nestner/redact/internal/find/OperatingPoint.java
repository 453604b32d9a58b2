package org.nestner.redact.internal.find;

/**
 * Every threshold on a model's score, chosen with {@code bench/redaction/run --development}. A
 * word's <i>support</i> is the probability that {@code personal} gives it, plus a share of what
 * {@code english} gives it.
 */
final class OperatingPoint {
  /** A word with this much support is hidden. */
  static final float HIDE = 0.25f;

  /** With this much, it is hidden at its other places in the record too. */
  static final float SPREAD = 0.5f;

  /** The share of {@code english}. */
  static final float ENGLISH = 1;

  /** Its share for a name of ordinary words, since it takes many headings and terms for names. */
  static final float ENGLISH_IF_ORDINARY = 0.5f;

  /** A runner-up label this probable counts too, for a user who hides only some labels. */
  static final float RUNNER_UP = 0.2f;

  private OperatingPoint() {}
}

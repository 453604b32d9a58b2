package org.nestner.redact.internal.find;

/**
 * Every threshold on a model's score, chosen with {@code bench/redaction/run --development}. A
 * word's <i>support</i> is the probability that {@code personal} gives it, plus a share of what
 * {@code english} gives it.
 */
final class OperatingPoint {
  /** A word with this much support is hidden. */
  static final float HIDE = 0.1f;

  /** With this much, a word that is left readable is reported as doubtful. */
  static final float DOUBT = 0.04f;

  /** The share of {@code english}. By itself, it hides a name that is more likely than not. */
  static final float ENGLISH = 0.2f;

  /** Its share for a name of ordinary words, since it takes many headings and terms for names. */
  static final float ENGLISH_IF_ORDINARY = 0.08f;

  /** A name that is this probably a person's counts as one, so that its parts are hidden too. */
  static final float PERSON = 0.2f;

  /** A street with this much support takes in the numbers and names that follow it. */
  static final float STREET = 0.45f;

  /** This sure, {@code personal} is believed about a number that looks like a date or a sum. */
  static final float OVERRULE = 0.8f;

  private OperatingPoint() {}
}

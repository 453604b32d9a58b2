package org.nestner.redact.internal.find;

/**
 * Every threshold on a model's score, chosen with {@code bench/redaction/run --development}. A
 * word's <i>support</i> is the probability that {@code personal} gives it, plus a share of what
 * {@code english} gives it.
 */
final class OperatingPoint {
  /** A word with this much support is hidden. */
  static final float HIDE = Float.parseFloat(System.getProperty("h","0.25"));

  /** With this much, it is hidden at its other places in the record too. */
  static final float SPREAD = 0.5f;

  /** The share of {@code english}. */
  static final float ENGLISH = Float.parseFloat(System.getProperty("e","1"));

  /** Its share for a name of ordinary words, since it takes many headings and terms for names. */
  static final float ENGLISH_IF_ORDINARY = Float.parseFloat(System.getProperty("o","0.5"));

  /** With this much, a word that is left readable is reported as doubtful. */
  static final float DOUBT = 0.05f;

  /** This sure, {@code personal} is believed about a number that looks like a date or a sum. */
  static final float OVERRULE = 0.8f;

  private OperatingPoint() {}
}

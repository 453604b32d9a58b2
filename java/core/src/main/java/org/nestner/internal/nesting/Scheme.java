package org.nestner.internal.nesting;

/** How a flat layer of mentions is spelled as one tag a word. */
public enum Scheme {
  /** Begin, inside, outside. */
  BIO,
  /** Begin, inside, outside, end, single; also known as BIOUL. */
  BIOES
}

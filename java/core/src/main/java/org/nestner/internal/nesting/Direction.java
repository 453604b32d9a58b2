package org.nestner.internal.nesting;

import java.util.Locale;

/** The order in which a tagger finds nested mentions. A model's two taggers are in this order. */
public enum Direction {
  OUTSIDE_IN,
  INSIDE_OUT;

  /** The prefix of this tagger's tensor names. */
  public String tensorPrefix() {
    return name().toLowerCase(Locale.ROOT) + ".";
  }
}

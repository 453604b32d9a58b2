package org.nestner.internal.nesting;

import org.nestner.ModelException;

/** Turns a score that overflowed into an error, since it would otherwise read as "no mention". */
public final class Overflow {
  private Overflow() {}

  public static void requireNumber(float score) {
    if (Float.isNaN(score)) {
      throw new ModelException(
          "The model's values overflowed, so it has no answer. Run it with the precision fp32.");
    }
  }
}

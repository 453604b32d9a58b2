package org.nestner.internal.backend;

/** The checks that keep bad shapes away from kernels. */
final class Shapes {
  private Shapes() {}

  static void requireEqual(String what, long found, long expected) {
    if (found != expected) {
      throw new IllegalArgumentException(what + ": found " + found + ", expected " + expected);
    }
  }

  static void requirePositive(String what, int found) {
    if (found < 1) {
      throw new IllegalArgumentException(what + ": found " + found + ", expected at least 1");
    }
  }
}

package org.nestner.internal;

import java.util.concurrent.CancellationException;

/** Lets long loops on the caller's thread stop when it is interrupted. */
public final class Interrupts {
  private Interrupts() {}

  /** Throws if this thread is interrupted, and leaves its status set. It costs one read. */
  public static void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw cancellation();
    }
  }

  public static CancellationException cancellation() {
    return new CancellationException("The work was interrupted.");
  }
}

package org.nestner.train.internal.loop;

import java.time.Duration;
import java.util.function.LongSupplier;

/** Comes due once in each period. */
final class Reminder {
  private final long periodNanos;
  private final LongSupplier clock;
  private long last;

  Reminder(Duration period, LongSupplier clock) {
    this.periodNanos = period.toNanos();
    this.clock = clock;
    this.last = clock.getAsLong();
  }

  /** If it is, the next period starts now. */
  boolean isDue() {
    long now = clock.getAsLong();
    if (now - last < periodNanos) {
      return false;
    }
    last = now;
    return true;
  }
}

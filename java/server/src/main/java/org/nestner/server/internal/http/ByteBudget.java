package org.nestner.server.internal.http;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Bounds the memory that large bodies hold together. Small ones are free, so that large ones, sent
 * or read slowly, cannot keep them out.
 */
final class ByteBudget {
  private static final int FREE_BYTES = 64 << 10;

  private final long limit;
  private final AtomicLong held = new AtomicLong();

  ByteBudget(long limit) {
    this.limit = limit;
  }

  long held() {
    return held.get();
  }

  /** What one body holds. */
  final class Share {
    private long charged;

    /** Refuses the request if there is no room for a body of this size. */
    synchronized void growTo(long bytes) {
      long more = bytes - FREE_BYTES - charged;
      if (more > 0) {
        charged += more;
        if (held.addAndGet(more) > limit) {
          release();
          throw Refusal.busy();
        }
      }
    }

    synchronized void release() {
      held.addAndGet(-charged);
      charged = 0;
    }
  }
}

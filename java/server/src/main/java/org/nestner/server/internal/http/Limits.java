package org.nestner.server.internal.http;

import java.time.Duration;

/**
 * What the server takes on. docs/server.md states each limit.
 *
 * @param workers requests that run at once, which the engine joins into batches
 * @param queue requests that wait for a worker
 * @param heldBytes of large bodies in memory at once, and as much again of large replies
 * @param patience how long a body may take to arrive, and a connection may be silent
 */
public record Limits(int workers, int queue, long heldBytes, Duration patience) {
  public static final int BODY_BYTES = 4 << 20;
  public static final int REPLY_BYTES = 32 << 20;
  public static final int TEXTS = 1000;

  /** A text takes many times its size in heap while it is read. */
  private static final int HEAP_PER_BODY_BYTE = 100;

  public static Limits defaults() {
    Runtime runtime = Runtime.getRuntime();
    return new Limits(
        Math.max(32, 4 * runtime.availableProcessors()),
        256,
        Math.max(BODY_BYTES, runtime.maxMemory() / HEAP_PER_BODY_BYTE),
        Duration.ofSeconds(30));
  }
}

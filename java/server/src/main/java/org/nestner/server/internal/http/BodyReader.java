package org.nestner.server.internal.http;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;

/** Collects a body as it arrives, and holds no thread while it waits. */
final class BodyReader implements Runnable {
  private final Request request;
  private final ByteBudget.Share share;
  private final Duration patience;
  private final Consumer<byte[]> onBody;
  private final Consumer<Refusal> onRefusal;
  private final ByteArrayOutputStream body = new ByteArrayOutputStream();

  BodyReader(
      Request request,
      ByteBudget.Share share,
      Duration patience,
      Consumer<byte[]> onBody,
      Consumer<Refusal> onRefusal) {
    this.request = request;
    this.share = share;
    this.patience = patience;
    this.onBody = onBody;
    this.onRefusal = onRefusal;
  }

  @Override
  public void run() {
    try {
      requireWithinLimit(request.getLength());
      for (Content.Chunk chunk; (chunk = request.read()) != null; ) {
        boolean isLast = chunk.isLast();
        try {
          append(chunk);
        } finally {
          chunk.release();
        }
        if (isLast) {
          onBody.accept(body.toByteArray());
          return;
        }
      }
      request.demand(this);
    } catch (Refusal refusal) {
      onRefusal.accept(refusal);
    }
  }

  private void append(Content.Chunk chunk) {
    if (chunk.getFailure() instanceof TimeoutException
        || System.nanoTime() - request.getHeadersNanoTime() > patience.toNanos()) {
      throw new Refusal(
          408, "The body did not arrive within %d seconds.".formatted(patience.toSeconds()));
    }
    if (Content.Chunk.isFailure(chunk)) {
      throw new Refusal(400, "The body was cut short.");
    }
    byte[] bytes = new byte[chunk.remaining()];
    requireWithinLimit((long) body.size() + bytes.length);
    share.growTo((long) body.size() + bytes.length);
    chunk.get(bytes, 0, bytes.length);
    body.writeBytes(bytes);
  }

  private static void requireWithinLimit(long bytes) {
    if (bytes > Limits.BODY_BYTES) {
      throw Refusal.tooLarge(
          "The body is larger than %d MiB. Split the request.".formatted(Limits.BODY_BYTES >> 20));
    }
  }
}

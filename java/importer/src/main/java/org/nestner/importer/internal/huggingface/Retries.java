package org.nestner.importer.internal.huggingface;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.time.Duration;

/** Repeats a request after a fault that may pass, with the pauses of Hugging Face's own client. */
final class Retries {
  static final int USUAL = 5;
  private static final int MOST_DOUBLINGS = 3;
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

  /** A busy server, or a transfer that broke off. */
  static final class PassingFault extends IOException {
    private static final long serialVersionUID = 1;
    private final Duration pause;

    PassingFault(String message, Duration pause) {
      super(message);
      this.pause = pause;
    }
  }

  interface Request {
    void run() throws IOException;
  }

  private Retries() {}

  static void run(int retries, Duration firstPause, Request request) throws IOException {
    for (int attempt = 0; ; attempt++) {
      try {
        request.run();
        return;
      } catch (PassingFault | SocketException | SocketTimeoutException e) {
        Duration asked = e instanceof PassingFault fault ? fault.pause : Duration.ZERO;
        if (attempt == retries || asked.compareTo(LONGEST_PAUSE) > 0) {
          throw e;
        }
        pause(
            Math.max(asked.toMillis(), firstPause.toMillis() << Math.min(attempt, MOST_DOUBLINGS)));
      }
    }
  }

  private static void pause(long millis) throws InterruptedIOException {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }
}

package org.nestner.importer.internal.huggingface;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import dev.failsafe.function.CheckedRunnable;
import java.io.IOException;
import java.io.PrintStream;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Repeats a request after a fault that may pass, with the pauses of Hugging Face's own client. */
final class Retries {
  static final int USUAL = 5;
  private static final int MOST_DOUBLINGS = 3;

  /** The hub counts requests in windows of five minutes. */
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5).plusSeconds(1);

  /** A busy server, or a transfer that broke off. */
  static final class PassingFault extends IOException {
    private static final long serialVersionUID = 1;
    private final Duration pause;

    PassingFault(String message, Duration pause) {
      super(message);
      this.pause = pause;
    }
  }

  private Retries() {}

  static void run(
      int retries, Duration firstPause, @Nullable PrintStream progress, CheckedRunnable request)
      throws IOException {
    RetryPolicy<Object> policy =
        RetryPolicy.builder()
            .handle(
                List.of(PassingFault.class, SocketException.class, SocketTimeoutException.class))
            .abortOn(failure -> asked(failure).compareTo(LONGEST_PAUSE) > 0)
            .withMaxRetries(retries)
            .withDelayFn(
                last -> {
                  int doublings = Math.min(last.getAttemptCount() - 1, MOST_DOUBLINGS);
                  Duration usual = firstPause.multipliedBy(1L << doublings);
                  return Collections.max(List.of(usual, asked(last.getLastException())));
                })
            .onRetryScheduled(
                retry -> {
                  if (progress != null && !asked(retry.getLastException()).isZero()) {
                    progress.println(
                        "The hub asks to wait " + retry.getDelay().toSeconds() + " s.");
                  }
                })
            .build();
    try {
      Failsafe.with(policy).run(request);
    } catch (FailsafeException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException("interrupted", e);
    }
  }

  private static Duration asked(Throwable failure) {
    return failure instanceof PassingFault fault ? fault.pause : Duration.ZERO;
  }
}

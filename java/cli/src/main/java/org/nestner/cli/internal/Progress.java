package org.nestner.cli.internal;

import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.read.DocumentStream;

/** A bar on a terminal that shows how much input has been answered. A short run never loads it. */
final class Progress implements AutoCloseable {
  private static final Duration QUIET = Duration.ofMillis(1500);
  private static final int REDRAW_MILLIS = 200;

  private final DocumentStream documents;
  private final CountDownLatch finished = new CountDownLatch(1);
  private final @Nullable Thread painter;
  private volatile long answered;

  /**
   * Starts watching.
   *
   * @param terminal where to draw, or null for nowhere
   * @param quiet how long a run must last to get a bar
   */
  Progress(DocumentStream documents, @Nullable PrintStream terminal, Duration quiet) {
    this.documents = documents;
    this.painter =
        terminal == null ? null : new Thread(() -> paint(terminal, quiet), "nestner-progress");
    if (painter != null) {
      painter.setDaemon(true);
      painter.start();
    }
  }

  /**
   * Results that scroll by on the terminal show progress themselves, and a bar would garble them.
   */
  static Progress of(DocumentStream documents, Streams streams, boolean resultsScrollBy) {
    return new Progress(
        documents, streams.errIsTerminal() && !resultsScrollBy ? streams.err() : null, QUIET);
  }

  /** Notes that everything read so far has been answered. */
  void advance() {
    answered = documents.bytesRead();
  }

  /** Ends the bar, so that whatever comes next has a line to itself. */
  @Override
  public void close() {
    finished.countDown();
    try {
      if (painter != null) {
        painter.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void paint(PrintStream terminal, Duration quiet) {
    try {
      if (finished.await(quiet.toMillis(), TimeUnit.MILLISECONDS)) {
        return;
      }
      long total = documents.totalBytes().orElse(-1);
      // Someone may be typing the input, so a pipe gets no bar before it has delivered much.
      while (total < 0 && answered < 1 << 16) {
        if (finished.await(REDRAW_MILLIS, TimeUnit.MILLISECONDS)) {
          return;
        }
      }
      try (ProgressBar bar =
          new ProgressBarBuilder()
              .setTaskName("Input")
              .setStyle(ProgressBarStyle.ASCII)
              .setUnit(" KiB", 1024)
              .setInitialMax(total)
              .startsFrom(answered, quiet)
              .setUpdateIntervalMillis(REDRAW_MILLIS)
              .continuousUpdate()
              .setConsumer(new ConsoleProgressBarConsumer(terminal))
              .build()) {
        for (boolean isFinished = false; !isFinished; bar.stepTo(answered)) {
          isFinished = finished.await(REDRAW_MILLIS, TimeUnit.MILLISECONDS);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}

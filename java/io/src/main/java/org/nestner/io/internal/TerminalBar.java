package org.nestner.io.internal;

import static java.util.Objects.requireNonNull;

import java.io.PrintStream;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * A progress bar, drawn by a thread of its own. Work that ends soon enough never loads its library.
 */
public final class TerminalBar implements AutoCloseable {
  private static final int REDRAW_MILLIS = 200;

  /**
   * Someone may be typing the input, so work of unknown size gets no bar before this much is done.
   */
  private static final long LEAST_OF_UNKNOWN = 1 << 16;

  private static final Map<String, Integer> BYTES_EACH = Map.of("KiB", 1 << 10, "MiB", 1 << 20);

  private final CountDownLatch finished = new CountDownLatch(1);
  private final Thread painter;
  private volatile long done;
  private volatile long total;

  /**
   * Starts watching.
   *
   * @param terminal where to draw, or null for nowhere
   * @param unit {@code ""} for steps, or {@code "KiB"} or {@code "MiB"} for amounts in bytes
   * @param total -1 if it is unknown
   * @param quiet how long the work must last to get a bar
   */
  public TerminalBar(
      @Nullable PrintStream terminal, String name, String unit, long total, Duration quiet) {
    this.total = total;
    painter =
        new Thread(() -> paint(requireNonNull(terminal), name, unit, quiet), "nestner-progress");
    painter.setDaemon(true);
    if (terminal != null) {
      painter.start();
    }
  }

  public void update(long newDone, long newTotal) {
    done = newDone;
    total = newTotal;
  }

  /** Ends the bar, so that whatever comes next has a line to itself. */
  @Override
  public void close() {
    finished.countDown();
    try {
      painter.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void paint(PrintStream terminal, String name, String unit, Duration quiet) {
    try {
      if (!quiet.isZero() && endsWithin(quiet.toMillis())) {
        return;
      }
      while (total < 0 && done < LEAST_OF_UNKNOWN) {
        if (endsWithin(REDRAW_MILLIS)) {
          return;
        }
      }
      try (ProgressBar bar =
          new ProgressBarBuilder()
              .setTaskName(name)
              .setStyle(ProgressBarStyle.ASCII)
              .setUnit(unit.isEmpty() ? "" : " " + unit, BYTES_EACH.getOrDefault(unit, 1))
              .setInitialMax(total)
              .startsFrom(done, quiet)
              .setUpdateIntervalMillis(REDRAW_MILLIS)
              .continuousUpdate()
              .setConsumer(new ConsoleProgressBarConsumer(terminal))
              .build()) {
        for (boolean isFinished = false; !isFinished; bar.maxHint(total).stepTo(done)) {
          isFinished = endsWithin(REDRAW_MILLIS);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean endsWithin(long millis) throws InterruptedException {
    return finished.await(millis, TimeUnit.MILLISECONDS);
  }
}

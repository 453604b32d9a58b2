package org.nestner.io.internal;

import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/**
 * A progress bar, drawn by a thread of its own. Work that ends soon enough never loads its library.
 */
public final class TerminalBar implements AutoCloseable {
  private static final int REDRAW_MILLIS = 200;
  private static final String CLEAR_LINE = "\r\033[K";

  /**
   * Someone may be typing the input, so work of unknown size gets no bar before this much is done.
   */
  private static final long LEAST_OF_UNKNOWN = 1 << 16;

  /** What amounts are shown in. */
  public enum Unit {
    STEPS("", 1),
    KIBIBYTES(" KiB", 1 << 10),
    MEBIBYTES(" MiB", 1 << 20);

    private final String suffix;
    private final long size;

    Unit(String suffix, long size) {
      this.suffix = suffix;
      this.size = size;
    }
  }

  private final PrintStream terminal;
  private final CountDownLatch finished = new CountDownLatch(1);
  private final Thread painter;
  private volatile long done;
  private volatile long total;

  /**
   * Starts watching.
   *
   * @param total -1 if it is unknown
   * @param quiet how long the work must last to get a bar
   */
  public TerminalBar(PrintStream terminal, String name, Unit unit, long total, Duration quiet) {
    this.terminal = terminal;
    this.total = total;
    painter = new Thread(() -> paint(name, unit, quiet), "nestner-progress");
    painter.setDaemon(true);
    painter.start();
  }

  public void update(long newDone, long newTotal) {
    done = newDone;
    total = newTotal;
  }

  /** Prints a line where the bar is, which is then drawn again below it. */
  public void line(String text) {
    terminal.println(CLEAR_LINE + text);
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

  private void paint(String name, Unit unit, Duration quiet) {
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
              .setUnit(unit.suffix, unit.size)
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

package org.nestner.io.internal;

import java.io.PrintStream;
import java.time.Duration;
import java.util.Map;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar. Work that ends soon enough never loads its library. */
public final class TerminalBar implements AutoCloseable {
  private static final int REDRAW_MILLIS = 200;

  /**
   * Someone may be typing the input, so work of unknown size gets no bar before this much is done.
   */
  private static final long LEAST_OF_UNKNOWN = 1 << 16;

  private static final Map<String, Integer> BYTES_EACH = Map.of("KiB", 1 << 10, "MiB", 1 << 20);

  private final @Nullable PrintStream terminal;
  private final String name;
  private final String unit;
  private final Duration quiet;
  private final long began = System.nanoTime();
  private @Nullable ProgressBar bar;

  /**
   * Starts watching.
   *
   * @param terminal where to draw, or null for nowhere
   * @param unit {@code ""} for steps, or {@code "KiB"} or {@code "MiB"} for amounts in bytes
   * @param quiet how long the work must last to get a bar
   */
  public TerminalBar(
      @Nullable PrintStream terminal, String name, String unit, long total, Duration quiet) {
    this.terminal = terminal;
    this.name = name;
    this.unit = unit;
    this.quiet = quiet;
    update(0, total);
  }

  /** Notes how much is done, of a total that is -1 if it is unknown. */
  public synchronized void update(long done, long total) {
    Duration elapsed = Duration.ofNanos(System.nanoTime() - began);
    if (bar != null) {
      bar.maxHint(total).stepTo(done);
    } else if (terminal != null
        && elapsed.compareTo(quiet) >= 0
        && (total >= 0 || done >= LEAST_OF_UNKNOWN)) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(name)
              .setStyle(ProgressBarStyle.ASCII)
              .setUnit(unit.isEmpty() ? "" : " " + unit, BYTES_EACH.getOrDefault(unit, 1))
              .setInitialMax(total)
              .startsFrom(done, quiet)
              .setUpdateIntervalMillis(REDRAW_MILLIS)
              .continuousUpdate()
              .setConsumer(new ConsoleProgressBarConsumer(terminal))
              .build();
    }
  }

  /** Ends the bar, so that whatever comes next has a line to itself. */
  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
    }
  }
}

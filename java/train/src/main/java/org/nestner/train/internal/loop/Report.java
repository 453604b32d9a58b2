package org.nestner.train.internal.loop;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.nestner.internal.Interrupts;

/** Passes on the news and the progress of any number of training threads, one call at a time. */
public final class Report {
  private final Consumer<String> lines;
  private final BiConsumer<Long, Long> steps;
  private final BooleanSupplier isCancelled;
  private final Map<String, long[]> progress = new HashMap<>();

  public Report(Consumer<String> lines, BiConsumer<Long, Long> steps, BooleanSupplier isCancelled) {
    this.lines = lines;
    this.steps = steps;
    this.isCancelled = isCancelled;
  }

  public static String timeLeft(Duration left) {
    long seconds = left.toSeconds();
    return "about "
        + (seconds < 100 ? seconds + " s" : Math.round(seconds / 60.0) + " min")
        + " left";
  }

  public synchronized void line(String text) {
    lines.accept(text);
  }

  /** A line of the work before the first step, which may be cancelled there. */
  public void preparing(String text) {
    line(text);
    if (shouldStop()) {
      throw Interrupts.cancellation();
    }
  }

  /** Notes how far one tagger has come; what is passed on is the sum over taggers. */
  synchronized void progress(String tagger, long done, long total) {
    progress.put(tagger, new long[] {done, total});
    steps.accept(
        progress.values().stream().mapToLong(pair -> pair[0]).sum(),
        progress.values().stream().mapToLong(pair -> pair[1]).sum());
  }

  synchronized boolean shouldStop() {
    return Thread.currentThread().isInterrupted() || isCancelled.getAsBoolean();
  }
}

package org.nestner.train.internal.loop;

import java.io.PrintStream;
import java.util.HashMap;
import java.util.Map;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Lines of news and one progress bar, for any number of training threads. */
public final class Report implements AutoCloseable {
  private static final String CLEAR_LINE = "\r\033[K";

  private final PrintStream log;
  private final boolean showBar;
  private final Map<String, long[]> progress = new HashMap<>();
  private @Nullable ProgressBar bar;

  public Report(PrintStream log, boolean showBar) {
    this.log = log;
    this.showBar = showBar;
  }

  public synchronized void line(String text) {
    log.println(bar == null ? text : CLEAR_LINE + text);
    log.flush();
  }

  /** Notes how far one tagger has come; the bar shows the sum over taggers. */
  public synchronized void progress(String tagger, long done, long total) {
    if (!showBar) {
      return;
    }
    if (bar == null) {
      bar =
          new ProgressBarBuilder()
              .setTaskName("Training")
              .setStyle(ProgressBarStyle.ASCII)
              .setConsumer(new ConsoleProgressBarConsumer(log))
              .build();
    }
    progress.put(tagger, new long[] {done, total});
    bar.maxHint(progress.values().stream().mapToLong(pair -> pair[1]).sum());
    bar.stepTo(progress.values().stream().mapToLong(pair -> pair[0]).sum());
  }

  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }
}

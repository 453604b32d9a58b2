package org.nestner.cli.internal;

import java.io.PrintStream;
import org.jspecify.annotations.Nullable;
import org.nestner.cli.internal.training.TrainingService;
import org.nestner.io.internal.TerminalBar;

/** A training's news on standard error, above a bar if that is a terminal. */
record TrainingConsole(Streams streams, TerminalBar bar) implements TrainingService.Console {
  @Override
  public void line(String text) {
    // The line takes the bar's place, and the bar is drawn again below it.
    streams.err().println(streams.errIsTerminal() ? "\r\033[K" + text : text);
  }

  @Override
  public void progress(long steps, long totalSteps) {
    bar.update(steps, totalSteps);
  }

  @Override
  public @Nullable PrintStream terminal() {
    return streams.terminal();
  }
}

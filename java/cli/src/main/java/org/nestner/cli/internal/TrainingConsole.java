package org.nestner.cli.internal;

import java.io.PrintStream;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.nestner.cli.internal.training.TrainingService;
import org.nestner.io.internal.TerminalBar;

/** A training's news on standard error, above a bar if that is a terminal. */
final class TrainingConsole implements TrainingService.Console, AutoCloseable {
  private final Streams streams;
  private @Nullable TerminalBar bar;

  TrainingConsole(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void line(String text) {
    if (bar == null) {
      streams.err().println(text);
    } else {
      bar.line(text);
    }
  }

  @Override
  public void progress(long steps, long totalSteps) {
    if (bar == null && streams.errIsTerminal()) {
      bar =
          new TerminalBar(
              streams.err(), "Training", TerminalBar.Unit.STEPS, totalSteps, Duration.ZERO);
    }
    if (bar != null) {
      bar.update(steps, totalSteps);
    }
  }

  @Override
  public @Nullable PrintStream terminal() {
    return streams.errIsTerminal() ? streams.err() : null;
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
    }
  }
}

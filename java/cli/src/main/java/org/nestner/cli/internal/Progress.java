package org.nestner.cli.internal;

import java.io.PrintStream;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.CorpusReader;
import org.nestner.io.internal.TerminalBar;

/** Shows on a terminal how much input has been answered. */
final class Progress implements AutoCloseable {
  private static final Duration QUIET = Duration.ofMillis(1500);

  private final CorpusReader documents;
  private final long total;
  private final TerminalBar bar;

  /**
   * Starts watching.
   *
   * @param terminal where to draw, or null for nowhere
   * @param quiet how long a run must last to get a bar
   */
  Progress(CorpusReader documents, @Nullable PrintStream terminal, Duration quiet) {
    this.documents = documents;
    total = documents.totalBytes().orElse(-1);
    bar = new TerminalBar(terminal, "Input", "KiB", total, quiet);
  }

  /**
   * Results that scroll by on the terminal show progress themselves, and a bar would garble them.
   */
  static Progress of(CorpusReader documents, Streams streams, boolean resultsScrollBy) {
    return new Progress(documents, resultsScrollBy ? null : streams.terminal(), QUIET);
  }

  /** Notes that everything read so far has been answered. */
  void advance() {
    bar.update(documents.bytesRead(), total);
  }

  @Override
  public void close() {
    bar.close();
  }
}

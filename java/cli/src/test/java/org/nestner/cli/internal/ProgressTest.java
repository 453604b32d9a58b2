package org.nestner.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.ReadOptions;

class ProgressTest {
  @TempDir Path folder;
  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private final PrintStream terminal = new PrintStream(screen, true, UTF_8);

  private CorpusReader open() throws IOException {
    Path first = Files.writeString(folder.resolve("a.txt"), "a".repeat(1024));
    Path second = Files.writeString(folder.resolve("b.txt"), "b".repeat(3072));
    return CorpusReader.open(List.of(first, second), ReadOptions.defaults(), System.in);
  }

  @Test
  @Timeout(1800)
  void longRunShowsItsShareOfTheInputAndEndsItsLine() throws Exception {
    try (CorpusReader documents = open();
        Progress progress = new Progress(documents, terminal, Duration.ZERO)) {
      documents.iterator().next();
      progress.advance();
      while (!screen.toString(UTF_8).contains(" 25% ")) {
        Thread.sleep(20);
      }
      documents.iterator().next();
      progress.advance();
    }

    assertThat(screen.toString(UTF_8)).contains("1/4 KiB").containsPattern("100% .* 4/4 KiB.*\\R$");
  }

  @Test
  void shortRunShowsNothing() throws IOException {
    try (CorpusReader documents = open();
        Progress progress = new Progress(documents, terminal, Duration.ofDays(1))) {
      progress.advance();
    }

    assertThat(screen.size()).isZero();
  }
}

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
import org.nestner.corpus.internal.DocumentReader;
import org.nestner.corpus.internal.Input;
import org.nestner.corpus.internal.read.DocumentStream;

class ProgressTest {
  @TempDir Path folder;
  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private final PrintStream terminal = new PrintStream(screen, true, UTF_8);

  private DocumentStream open() throws IOException {
    Path first = Files.writeString(folder.resolve("a.txt"), "a".repeat(1024));
    Path second = Files.writeString(folder.resolve("b.txt"), "b".repeat(3072));
    return new DocumentReader(null, false).open(Input.of(List.of(first, second), System.in));
  }

  @Test
  @Timeout(1800)
  void longRunShowsItsShareOfTheInputAndEndsItsLine() throws Exception {
    try (DocumentStream documents = open();
        Progress progress = new Progress(documents, terminal, Duration.ZERO)) {
      documents.next();
      progress.advance();
      while (!screen.toString(UTF_8).contains(" 25% ")) {
        Thread.sleep(20);
      }
      documents.next();
      progress.advance();
    }

    assertThat(screen.toString(UTF_8)).contains("1/4 KiB").containsPattern("100% .* 4/4 KiB.*\\R$");
  }

  @Test
  void shortRunShowsNothing() throws IOException {
    try (DocumentStream documents = open();
        Progress progress = new Progress(documents, terminal, Duration.ofDays(1))) {
      progress.advance();
    }

    assertThat(screen.size()).isZero();
  }
}

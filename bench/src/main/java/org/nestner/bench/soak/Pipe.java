package org.nestner.bench.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import org.nestner.bench.Child;
import org.nestner.cli.internal.Main;

/** Streams JSON Lines through {@code nestner predict}, as a shell pipe would. */
final class Pipe {
  /** Mostly a field that is passed through, so that a gigabyte takes minutes and not an hour. */
  private static final byte[] LINE =
      ("{\"text\":\"IL-2 gene expression in T cells.\",\"page\":\"" + "x".repeat(8000) + "\"}\n")
          .getBytes(UTF_8);

  private Pipe() {}

  static Outcome run(long bytes) throws IOException, InterruptedException {
    Process process = Child.start(Child.fixedHeap(64), Main.class, "predict", "--model", "genia");
    long half = bytes / LINE.length / 2;
    try (OutputStream in = process.getOutputStream();
        BufferedReader out = process.inputReader(UTF_8)) {
      long halfway = exchange(process, in, out, half);
      return Outcome.levelsOff(halfway, exchange(process, in, out, half));
    } finally {
      process.waitFor();
    }
  }

  /** Input stays open, so this ends only if every line is answered without waiting for more. */
  private static long exchange(Process process, OutputStream in, BufferedReader out, long lines)
      throws IOException {
    CompletableFuture<?> writing = CompletableFuture.runAsync(() -> write(in, lines));
    for (long line = 0; line < lines; line++) {
      String answer = out.readLine();
      if (answer == null || !answer.contains("\"label\"")) {
        throw new IOException("Line " + line + " was not answered");
      }
    }
    writing.join();
    return Child.residentMebibytes(process.pid());
  }

  private static void write(OutputStream in, long lines) {
    try {
      for (long line = 0; line < lines; line++) {
        in.write(LINE);
      }
      in.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

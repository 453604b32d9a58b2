package org.nestner.bench.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.nestner.Backend;
import org.nestner.Recognizer;
import org.nestner.bench.Child;
import org.nestner.internal.Names;

/** Runs the cases on the bundled model and on the frozen model of every kind of network. */
public final class Soak {
  private static final String HUGE = "huge inputs, 256 MiB heap";
  private static final int MEGABYTE = 1_000_000;

  /** Ten times the input may cost this many times as much; quadratic work would cost a hundred. */
  private static final int LINEAR = 20;

  private final boolean brief;
  private int failures;

  private Soak(boolean brief) {
    this.brief = brief;
  }

  /** With the argument {@code short}, it runs smaller forms and judges no time. */
  public static void main(String[] args) throws IOException {
    Soak soak = new Soak(List.of(args).contains("short"));
    soak.run();
    System.exit(soak.failures == 0 ? 0 : 1);
  }

  static Recognizer.Builder builder(String model, String backend) {
    return Recognizer.builder().model(model).backend(Names.parse(Backend.class, backend));
  }

  private void run() throws IOException {
    int share = brief ? 20 : 1;
    for (String model : frozenModels()) {
      report(
          HUGE, model, "auto", () -> hugeInput(model, "auto", MEGABYTE / (brief ? 5 : 1), !brief));
      if (!brief) {
        report(HUGE, model, "ejml", () -> hugeInput(model, "ejml", MEGABYTE, false));
      }
    }
    report(HUGE, "genia", "auto", () -> hugeInput("genia", "auto", MEGABYTE / share, false));
    report(
        1000 / share + " MB through a pipe",
        "genia",
        "auto",
        () -> Pipe.run(1000L * MEGABYTE / share));
    report(
        200_000 / share + " calls on 32 threads",
        "genia",
        "auto",
        () -> repetition("calls", 200_000 / share));
    report(
        200 / share + " loads and closes", "genia", "auto", () -> repetition("loads", 200 / share));
  }

  private static Outcome hugeInput(String model, String backend, int size, boolean alsoTenfold)
      throws IOException, InterruptedException {
    long[] small = numbers(Child.start(List.of("-Xmx256m"), HugeInput.class, model, backend, size));
    String figures =
        String.format(Locale.ROOT, "%,d characters in %.1f s", size, (double) small[0] / 1e9);
    if (!alsoTenfold) {
      return new Outcome(true, figures);
    }
    long[] large =
        numbers(Child.start(List.of("-Xmx2560m"), HugeInput.class, model, backend, 10 * size));
    double time = (double) large[0] / (double) small[0];
    double heap = (double) large[1] / (double) small[1];
    return new Outcome(
        time < LINEAR && heap < LINEAR,
        figures
            + String.format(
                Locale.ROOT, "; tenfold takes %.1fx the time and allocates %.1fx", time, heap));
  }

  private static Outcome repetition(String what, int count)
      throws IOException, InterruptedException {
    long[] resident =
        numbers(Child.start(Child.fixedHeap(128), Repetition.class, "genia", "auto", what, count));
    return Outcome.levelsOff(resident[0], resident[1]);
  }

  private static long[] numbers(Process process) throws IOException, InterruptedException {
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException("exit status " + process.exitValue());
    }
    return Arrays.stream(output.strip().split(" ")).mapToLong(Long::parseLong).toArray();
  }

  private static List<String> frozenModels() throws IOException {
    try (Stream<Path> folders =
        Files.find(
            Path.of("java"),
            6,
            (path, unused) ->
                path.resolveSibling("").endsWith("src/test/resources/frozen")
                    // GLiNER needs labels with every call.
                    && !path.toString().contains("-gliner-"))) {
      return folders.map(Path::toString).sorted().toList();
    }
  }

  private void report(String name, String model, String backend, Callable<Outcome> check) {
    Outcome outcome;
    try {
      outcome = check.call();
    } catch (Exception e) {
      outcome = new Outcome(false, e.toString());
    }
    failures += outcome.passed() ? 0 : 1;
    System.out.printf(
        "%-6s %-27s %-35s %-5s %s%n",
        outcome.passed() ? "ok" : "FAILED",
        name,
        Path.of(model).getFileName(),
        backend,
        outcome.figures());
  }
}

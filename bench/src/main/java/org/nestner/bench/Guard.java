package org.nestner.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import org.nestner.internal.Names;
import org.nestner.internal.simd.Level;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command behind {@code bench/guard}. */
@Command(
    name = "bench/guard",
    description =
        "Fails if a benchmark's share of the machine's peak is clearly below the recorded one.")
public final class Guard implements Callable<Integer> {
  /** Taking 30% longer leaves 77% of a share. */
  private static final double FLOOR = 0.85;

  /** Caches differ, so another processor's record catches only gross losses. */
  private static final double FOREIGN_FLOOR = 0.5;

  /** A case that falls short is measured again: noise passes, and a real loss does not. */
  private static final int ATTEMPTS = 4;

  @Option(names = "--record", description = "Write this processor's shares to bench/guard.json.")
  private boolean recording;

  @Option(
      names = "--only",
      paramLabel = "TEXT",
      description = "Run the cases whose name holds this.")
  private String only = "";

  @Option(
      names = "--slow-down",
      paramLabel = "PERCENT",
      description = "Make each case take this much longer.")
  private int slowdownPercent;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Print this.")
  @SuppressWarnings("unused")
  private boolean help;

  private final Map<String, Double> peaks = new HashMap<>();
  private final Map<GuardedCase, Double> rates = new HashMap<>();

  public static void main(String[] args) {
    System.exit(new CommandLine(new Guard()).execute(args));
  }

  @Override
  public Integer call() throws IOException {
    GuardFile file = new GuardFile();
    String processor = GuardFile.thisProcessor();
    if (recording) {
      if (!only.isEmpty() || slowdownPercent != 0) {
        throw wrongCall("--record takes no other option");
      }
      file.save(new GuardFile.Entry(processor, Level.chosen(), measureAll()));
      return 0;
    }
    GuardFile.Entry recorded =
        file.closestTo(processor)
            .orElseThrow(() -> wrongCall("Nothing is recorded for this processor; use --record"));
    System.setProperty("nestner.simd.level", Names.of(recorded.level()));
    if (recorded.processor().equals(processor)) {
      return check(recorded, FLOOR);
    }
    System.err.printf(
        "The record is for %s, not %s, so the check is loose; use --record.%n",
        recorded.processor(), processor);
    return check(recorded, FOREIGN_FLOOR);
  }

  private Map<String, Double> measureAll() {
    List<GuardedCase> cases = GuardedCase.all();
    for (int attempt = 1; attempt < ATTEMPTS; attempt++) {
      measure(cases);
    }
    Map<String, Double> shares = new LinkedHashMap<>();
    cases.forEach(one -> shares.put(one.name(), share(one)));
    return shares;
  }

  private int check(GuardFile.Entry recorded, double floor) {
    List<GuardedCase> cases = new ArrayList<>();
    for (GuardedCase one :
        GuardedCase.all().stream().filter(any -> any.name().contains(only)).toList()) {
      if (recorded.shares().containsKey(one.name())) {
        cases.add(one);
      } else {
        System.err.printf(
            "\"%s\" has no record for %s; use --record.%n", one.name(), recorded.processor());
      }
    }
    if (cases.isEmpty()) {
      throw wrongCall("No recorded case has that name");
    }
    ToDoubleFunction<GuardedCase> kept =
        one -> share(one) / recorded.shares().getOrDefault(one.name(), 0.0);
    List<GuardedCase> failing = cases;
    for (int attempt = 0; attempt < ATTEMPTS && !failing.isEmpty(); attempt++) {
      measure(failing);
      failing = cases.stream().filter(one -> kept.applyAsDouble(one) < floor).toList();
    }
    for (GuardedCase one : cases) {
      System.out.printf(
          Locale.ROOT,
          "%-4s %-36s %5.1f%% of the peak, %3.0f%% of its record%n",
          failing.contains(one) ? "FAIL" : "ok",
          one.name(),
          100 * share(one),
          100 * kept.applyAsDouble(one));
    }
    return failing.isEmpty() ? 0 : 1;
  }

  /** The peak is measured before and after, and every rate keeps its best. */
  private void measure(List<GuardedCase> cases) {
    measurePeaks(cases);
    cases.forEach(one -> rates.merge(one, one.bestRate(slowdownPercent), Math::max));
    measurePeaks(cases);
  }

  private void measurePeaks(List<GuardedCase> cases) {
    cases.stream()
        .map(GuardedCase::engine)
        .distinct()
        .forEach(engine -> peaks.merge(engine, GuardedCase.peak(engine).bestRate(0), Math::max));
  }

  private double share(GuardedCase one) {
    return rates.getOrDefault(one, 0.0) / peaks.getOrDefault(one.engine(), 0.0);
  }

  private CommandLine.ParameterException wrongCall(String problem) {
    return new CommandLine.ParameterException(new CommandLine(new Guard()), problem + ".");
  }
}

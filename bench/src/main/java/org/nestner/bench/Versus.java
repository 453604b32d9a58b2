package org.nestner.bench;

import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.Recognizer;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command behind {@code bench/run versus}. */
@Command(
    name = "bench/run versus",
    description = "Times two models in turns, on sentences of the first one's kind.")
@SuppressWarnings("NullAway.Init") // picocli injects the models.
public final class Versus implements Runnable {
  private static final int BATCH_SENTENCES = 400;

  @CommandLine.Parameters(
      arity = "2",
      paramLabel = "MODEL",
      description = "Bundled names or folders.")
  private List<String> models;

  @Option(names = "--words", description = "Read only the sentences with this many words.")
  private @Nullable Integer words;

  @Option(names = "--threads", description = "For each model; 2.")
  private int threads = Rig.THREADS;

  @Option(names = "--seconds", description = "How long each of the two races lasts; 15.")
  private double seconds = 15;

  public static void main(String[] args) {
    System.exit(new CommandLine(new Versus()).execute(args));
  }

  @Override
  public void run() {
    Sentences sentences = Sentences.of(models.get(0));
    List<String> texts =
        sentences.all().stream()
            .filter(text -> words == null || Sentences.words(List.of(text)) == words)
            .toList();
    if (texts.isEmpty()) {
      throw new CommandLine.ParameterException(
          new CommandLine(this), "No sentence has " + words + " words.");
    }
    System.out.printf("%s of %s, %s threads%n", texts.size(), sentences.source(), threads);
    try (Recognizer first = Recognizer.builder().model(models.get(0)).threads(threads).build();
        Recognizer second = Recognizer.builder().model(models.get(1)).threads(threads).build()) {
      race("one sentence", first, second, texts, 1);
      race("batches of " + BATCH_SENTENCES, first, second, texts, BATCH_SENTENCES);
    }
  }

  private void race(
      String name, Recognizer first, Recognizer second, List<String> texts, int size) {
    // The first run only lets the JIT settle.
    rounds(first, second, texts, size, seconds / 2);
    Duel duel = rounds(first, second, texts, size, seconds);
    System.out.printf(
        Locale.ROOT,
        "%s: %s is %s times as fast as %s; medians of %.3f and %.3f ms a sentence%n",
        name,
        models.get(0),
        duel.ratio(1, "%.2f"),
        models.get(1),
        1e3 * duel.first() / size,
        1e3 * duel.second() / size);
  }

  /** A round gives each side's median call. Rounds move on through the text, as a stream would. */
  private static Duel rounds(
      Recognizer first, Recognizer second, List<String> texts, int size, double seconds) {
    DoubleStream.Builder firstTimes = DoubleStream.builder();
    DoubleStream.Builder secondTimes = DoubleStream.builder();
    Iterator<String> endless =
        IntStream.iterate(0, i -> (i + 1) % texts.size()).mapToObj(texts::get).iterator();
    double end = (double) System.nanoTime() + 1e9 * seconds;
    do {
      List<List<String>> calls =
          Stream.generate(() -> Stream.generate(endless::next).limit(size).toList())
              .limit(Math.max(1, 100 / size))
              .toList();
      firstTimes.add(medianSeconds(first, calls));
      secondTimes.add(medianSeconds(second, calls));
    } while (System.nanoTime() < end);
    return new Duel(firstTimes.build().toArray(), secondTimes.build().toArray());
  }

  private static double medianSeconds(Recognizer recognizer, List<List<String>> calls) {
    double[] seconds = new double[calls.size()];
    for (int i = 0; i < seconds.length; i++) {
      long started = System.nanoTime();
      recognizer.recognizeAll(calls.get(i));
      seconds[i] = (double) (System.nanoTime() - started) / 1e9;
    }
    return Spread.of(seconds).median();
  }
}

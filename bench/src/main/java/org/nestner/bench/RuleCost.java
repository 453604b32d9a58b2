package org.nestner.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.nestner.Recognizer;
import org.nestner.corpus.Rules;
import org.nestner.internal.json.Json;

/**
 * The command behind {@code bench/run rules}: what 100,000 phrases cost to load, and beside {@code
 * english}.
 */
public final class RuleCost {
  private static final int PHRASES = 100_000;
  private static final double SECONDS = 5;

  private RuleCost() {}

  public static void main(String[] args) throws IOException {
    List<String> texts = Sentences.EVERYDAY.all();
    Path file = Files.createTempFile("rules", ".jsonl");
    Files.write(file, phrases(texts));
    long started = System.nanoTime();
    Rules rules = Rules.read(file);
    System.out.printf(
        Locale.ROOT,
        "%d phrases load in %.2f s%n",
        PHRASES,
        (double) (System.nanoTime() - started) / 1e9);
    Files.delete(file);
    try (Recognizer ner = Recognizer.builder().threads(Rig.THREADS).build();
        Recognizer ruled = Recognizer.builder().source(rules).threads(Rig.THREADS).build()) {
      Runnable alone = () -> ner.recognizeAll(texts);
      Runnable withRules = () -> ruled.recognizeAll(texts);
      // The first run only lets the JIT settle.
      Duel.run(alone, withRules, SECONDS);
      System.out.println(
          "english takes "
              + Duel.run(alone, withRules, SECONDS).ratio(1, "%.2f")
              + " times as long with them");
    }
  }

  /** Two or three of the text's own words, so that nearly every word begins some phrase. */
  private static List<String> phrases(List<String> texts) {
    List<String> words =
        texts.stream().flatMap(text -> Sentences.tokens(text).stream()).distinct().toList();
    SplittableRandom random = new SplittableRandom(1);
    return IntStream.range(0, PHRASES)
        .mapToObj(
            i ->
                random
                    .ints(2 + i % 2, 0, words.size())
                    .mapToObj(words::get)
                    .collect(Collectors.joining(" ")))
        .map(phrase -> Json.object().put("label", "ITEM").put("pattern", phrase).toString())
        .toList();
  }
}

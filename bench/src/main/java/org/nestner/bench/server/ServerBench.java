package org.nestner.bench.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.nestner.Recognizer;
import org.nestner.bench.Spread;

/** Times the server in turns with Presidio's analyzer and the Java API, and then overloads it. */
public final class ServerBench {
  private static final int TEXTS_A_REQUEST = 32;

  private static final String ANALYZE = "/analyze";
  private static final String PRESIDIO = "Presidio's /analyze";
  private static final String ONE_TEXT = "/v1/recognize, one text a request";
  private static final String MANY_TEXTS = "/v1/recognize, " + TEXTS_A_REQUEST + " texts a request";
  private static final String JAVA_API = "recognizeAll";

  private ServerBench() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    List<String> args = List.of(arguments);
    int warmUp = (int) option(args, "--warm-up", 5);
    int rounds = (int) option(args, "--rounds", 3);
    double seconds = option(args, "--seconds", 2);
    Path root = Path.of(System.getProperty("nestner.root"));
    List<String> texts = shortTexts(root);
    System.out.printf(
        Locale.ROOT,
        "%d texts of %.0f characters on average, %d clients, %d processors%n",
        texts.size(),
        texts.stream().mapToInt(String::length).average().orElseThrow(),
        Load.CLIENTS,
        Runtime.getRuntime().availableProcessors());

    boolean isRight;
    try (Service nestner = Service.nestner()) {
      try (Service presidio = args.contains("--alone") ? null : Service.presidio(root);
          Recognizer recognizer = Recognizer.builder().build()) {
        report(race(contenders(nestner, presidio, recognizer, texts), warmUp, rounds, seconds));
      }
      isRight = new Overload(nestner, texts).run(seconds / 2, option(args, "--overload", 60));
    }
    System.exit(isRight ? 0 : 1);
  }

  /** The sentences and lines of the redaction benchmark's development set, without its marks. */
  private static List<String> shortTexts(Path root) throws IOException {
    String marked = Files.readString(root.resolve("bench/redaction/development.txt"));
    String plain = marked.substring(marked.indexOf("====")).replaceAll("⟦[^|]+\\||⟧", "");
    return Pattern.compile("\n|(?<=[a-z]{3}[.?!]) ")
        .splitAsStream(plain)
        .filter(text -> text.length() >= 30 && text.length() <= 300)
        .filter(text -> text.chars().allMatch(c -> c < 0x250))
        .distinct()
        .toList();
  }

  /** Each runs for some seconds, and gives its texts a second. */
  private static Map<String, DoubleUnaryOperator> contenders(
      Service nestner, @Nullable Service presidio, Recognizer recognizer, List<String> texts) {
    List<byte[]> analyze =
        texts.stream()
            .map(text -> Connection.post("/analyze", Map.of("text", text, "language", "en")))
            .toList();
    List<byte[]> one =
        texts.stream().map(text -> Connection.post("/v1/recognize", Map.of("text", text))).toList();
    List<byte[]> many =
        IntStream.range(0, texts.size())
            .mapToObj(
                first ->
                    IntStream.range(first, first + TEXTS_A_REQUEST)
                        .mapToObj(i -> texts.get(i % texts.size()))
                        .toList())
            .map(batch -> Connection.post("/v1/recognize", Map.of("texts", batch)))
            .toList();
    Map<String, DoubleUnaryOperator> contenders = new LinkedHashMap<>();
    contenders.put(ANALYZE, seconds -> Load.rate(nestner.url(), analyze, seconds));
    if (presidio != null) {
      contenders.put(PRESIDIO, seconds -> Load.rate(presidio.url(), analyze, seconds));
    }
    contenders.put(ONE_TEXT, seconds -> Load.rate(nestner.url(), one, seconds));
    contenders.put(
        MANY_TEXTS, seconds -> TEXTS_A_REQUEST * Load.rate(nestner.url(), many, seconds));
    contenders.put(JAVA_API, seconds -> inBatches(recognizer, texts, seconds));
    return contenders;
  }

  private static double inBatches(Recognizer recognizer, List<String> texts, double seconds) {
    long began = System.nanoTime();
    long done = 0;
    do {
      done += recognizer.recognizeAll(texts).size();
    } while (Load.secondsSince(began) < seconds);
    return done / Load.secondsSince(began);
  }

  private static Map<String, double[]> race(
      Map<String, DoubleUnaryOperator> contenders, int warmUp, int rounds, double seconds) {
    Map<String, double[]> rates = new LinkedHashMap<>();
    for (int round = -warmUp; round < rounds; round++) {
      for (Map.Entry<String, DoubleUnaryOperator> each : contenders.entrySet()) {
        // The first timed round overwrites the warm-up.
        rates.computeIfAbsent(each.getKey(), unused -> new double[rounds])[Math.max(0, round)] =
            each.getValue().applyAsDouble(seconds);
      }
    }
    return rates;
  }

  private static void report(Map<String, double[]> rates) {
    System.out.println("\nTexts a second: the median, and the quartiles");
    rates.forEach(
        (name, each) -> System.out.printf("  %-36s%s%n", name, Spread.of(each).format("%.0f")));
    System.out.println("\nRatios within a round");
    printRatio(rates, ANALYZE, PRESIDIO);
    printRatio(rates, ONE_TEXT, JAVA_API);
    printRatio(rates, MANY_TEXTS, JAVA_API);
  }

  private static void printRatio(Map<String, double[]> rates, String ours, String theirs) {
    double[] above = rates.get(ours);
    double[] below = rates.get(theirs);
    if (above != null && below != null) {
      double[] ratios =
          IntStream.range(0, above.length).mapToDouble(i -> above[i] / below[i]).toArray();
      System.out.printf("  %-56s%s%n", ours + " over " + theirs, Spread.of(ratios).format("%.2f"));
    }
  }

  private static double option(List<String> args, String name, double usual) {
    return args.contains(name) ? Double.parseDouble(args.get(args.indexOf(name) + 1)) : usual;
  }
}

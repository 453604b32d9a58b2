package org.nestner.bench.redaction;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.nestner.bench.Spread;
import org.nestner.redact.RedactionScorer;
import org.nestner.redact.RedactionScorer.Share;
import org.nestner.redact.Span;

/** What {@code bench/redaction/run} runs. That script lists the options. */
public final class RedactionBench {
  /** The labels of personal items, as the sets spell them. */
  private static final List<String> PERSONAL =
      List.of(
          """
          ADDRESS BIRTH_DATE CARD CREDIT_CARD EMAIL EMAIL_ADDRESS IBAN IBAN_CODE ID IP_ADDRESS PER
          PERSON PHONE PHONE_NUMBER POSTCODE SECRET STREET_ADDRESS US_DRIVER_LICENSE US_SSN USERNAME
          ZIP_CODE person\
          """
              .split("\\s+", -1));

  private static final int WARM_UP_SECONDS = 10;

  private record TextSet(String name, boolean heldOut, List<Sample> samples) {
    List<String> texts() {
      return samples.stream().map(Sample::text).toList();
    }
  }

  private RedactionBench() {}

  public static void main(String[] args) throws IOException {
    List<String> options = List.of(args);
    Path folder = Path.of(System.getProperty("nestner.root"), "bench", "redaction");
    List<TextSet> sets = sets(folder);
    List<Contender> contenders = new ArrayList<>();
    try {
      contenders.add(new Contender.Nestner());
      if (!options.contains("--alone")) {
        String python = System.getenv().getOrDefault("NESTNER_BENCH_PRESIDIO", "python3");
        contenders.add(new Presidio(python, folder.resolve("serve_presidio.py")));
      }
      int speed = options.indexOf("--speed");
      if (speed >= 0) {
        time(contenders, sets, speed + 1 < args.length ? Integer.parseInt(args[speed + 1]) : 5);
        return;
      }
      boolean developing = options.contains("--development");
      for (TextSet set : sets) {
        if (!(developing && set.heldOut)) {
          score(contenders, set, developing);
        }
      }
    } finally {
      contenders.forEach(Contender::close);
    }
  }

  private static List<TextSet> sets(Path folder) throws IOException {
    Path data =
        Path.of(
            System.getenv()
                .getOrDefault("NESTNER_DATA", folder.resolve("../../../shared").toString()),
            "data");
    List<TextSet> sets = new ArrayList<>();
    for (String name :
        List.of(
            "development.txt", "held-out.txt", "german-development.txt", "german-held-out.txt")) {
      sets.add(new TextSet(name, name.contains("held"), Sample.readMarked(folder.resolve(name))));
    }
    for (String name :
        List.of(
            "personal/dev.jsonl",
            "english/uner/ewt-dev.jsonl.gz",
            "english/uner/ewt-test.jsonl.gz",
            "germeval2014/NER-de-dev.tsv.xz",
            "germeval2014/NER-de-test.tsv.xz")) {
      if (Files.exists(data.resolve(name))) {
        sets.add(new TextSet(name, name.contains("test"), Sample.readCorpus(data.resolve(name))));
      } else {
        System.err.println("Skipping " + name + ", which is not under NESTNER_DATA.");
      }
    }
    return sets;
  }

  private static void score(List<Contender> contenders, TextSet set, boolean listLeaks)
      throws IOException {
    List<RedactionScorer> scorers = new ArrayList<>();
    for (Contender contender : contenders) {
      RedactionScorer scorer = new RedactionScorer(PERSONAL);
      List<String> redacted = contender.redact(set.texts()).texts();
      for (int i = 0; i < redacted.size(); i++) {
        Sample sample = set.samples.get(i);
        for (Span leak : scorer.add(sample.text(), sample.marked(), redacted.get(i))) {
          if (listLeaks && scorers.isEmpty()) {
            String line =
                "leak: %s %s => %s"
                    .formatted(leak.label(), leak.in(sample.text()), redacted.get(i));
            System.out.println(line.replace('\n', '¶'));
          }
        }
      }
      scorers.add(scorer);
    }
    String heading = set.name + (set.heldOut ? " (held out)" : "");
    System.out.println();
    row(heading, "count", contenders.stream().map(Contender::name));
    row("all personal items hidden, %", scorers, RedactionScorer::hidden);
    for (String label : scorers.get(0).hiddenByLabel().keySet()) {
      row(label, scorers, scorer -> scorer.hiddenByLabel().getOrDefault(label, new Share(0, 0)));
    }
    row("ordinary words lost, %", scorers, RedactionScorer::ordinaryWordsLost);
  }

  private static void row(
      String name, List<RedactionScorer> scorers, Function<RedactionScorer, Share> share) {
    row(
        name,
        String.valueOf(share.apply(scorers.get(0)).total()),
        scorers.stream()
            .map(each -> String.format(Locale.ROOT, "%.1f", share.apply(each).percent())));
  }

  private static void row(String name, String count, Stream<String> cells) {
    System.out.printf("%-44s %8s", name, count);
    cells.forEach(cell -> System.out.printf(" %10s", cell));
    System.out.println();
  }

  /**
   * The contenders take turns on the same English texts. None is repeated, as nestner would read it
   * once.
   */
  private static void time(List<Contender> contenders, List<TextSet> sets, int rounds)
      throws IOException {
    List<String> texts =
        sets.stream()
            .filter(set -> !set.heldOut && !set.name.startsWith("germ"))
            .flatMap(set -> set.texts().stream())
            .distinct()
            .toList();
    long words = texts.stream().mapToLong(text -> text.strip().split("\\s+", -1).length).sum();
    for (Contender contender : contenders) {
      for (double spent = 0; spent < WARM_UP_SECONDS; ) {
        spent += contender.redact(texts).seconds();
      }
    }
    double[][] rates = new double[contenders.size()][rounds];
    for (int round = 0; round < rounds; round++) {
      for (int i = 0; i < contenders.size(); i++) {
        rates[i][round] = words / contenders.get(i).redact(texts).seconds();
      }
    }
    System.out.printf(
        "%d texts of %d words, on one thread, in %d rounds: medians and quartiles%n",
        texts.size(), words, rounds);
    for (int i = 0; i < contenders.size(); i++) {
      printSpread(contenders.get(i).name() + ", words a second", rates[i]);
    }
    if (contenders.size() > 1) {
      double[] ratios = new double[rounds];
      Arrays.setAll(ratios, round -> rates[0][round] / rates[1][round]);
      printSpread("ratio", ratios);
    }
  }

  private static void printSpread(String name, double[] values) {
    System.out.printf("%-26s %s%n", name, Spread.of(values).format("%,.1f"));
  }
}

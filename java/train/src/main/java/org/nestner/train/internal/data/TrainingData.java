package org.nestner.train.internal.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.Document;
import org.nestner.corpus.ReadOptions;
import org.nestner.internal.Limits;
import org.nestner.internal.nesting.Span;

/**
 * The sentences to learn from and to choose on.
 *
 * @param labels outer-first; a {@link Span}'s label is an index into them
 */
public record TrainingData(List<String> labels, List<Example> train, List<Example> dev) {
  /**
   * Documents, with what messages call them.
   *
   * @param widens whether mentions that do not cover whole words are widened, and not refused
   */
  public record Part(String name, List<Document> documents, boolean widens) {}

  public static List<Document> read(Path path, ReadOptions options, Consumer<String> log) {
    try (CorpusReader reader = CorpusReader.open(path, options)) {
      List<Document> documents = reader.stream().toList();
      reader.warnings().forEach(warning -> log.accept("nestner: warning: " + warning));
      return documents;
    }
  }

  /** Without {@code train}, a teacher is to fill it. Without {@code dev}, that is held out. */
  public static TrainingData of(@Nullable Part train, @Nullable Part dev, Consumer<String> log) {
    // A label that only the dev set has still counts in its score.
    List<String> labels =
        Stream.of(train, dev)
            .filter(Objects::nonNull)
            .flatMap(
                part ->
                    LabelOrder.outerFirst(
                        part.documents().stream().map(Document::annotations).toList())
                        .stream())
            .distinct()
            .toList();
    Part first = train != null ? train : requireNonNull(dev);
    if (labels.size() > Limits.LABELS) {
      throw new NestnerException(
          "%s: it has %s labels, and at most %s work."
              .formatted(first.name(), labels.size(), Limits.LABELS));
    }
    return dev == null
        ? HoldOut.split(first.name(), labels, alignEach(first, labels, log), log)
        : new TrainingData(
            labels, train == null ? List.of() : align(train, labels, log), align(dev, labels, log));
  }

  public TrainingData respelled(UnaryOperator<List<String>> spelling) {
    UnaryOperator<Example> change =
        example -> new Example(spelling.apply(example.words()), example.mentions());
    return new TrainingData(
        labels, train.stream().map(change).toList(), dev.stream().map(change).toList());
  }

  /** Each different sentence of both sets. */
  public Set<List<String>> sentences() {
    return Stream.concat(train.stream(), dev.stream())
        .map(Example::words)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** Stands for the words and mentions, whatever files they came from. */
  public String fingerprint() {
    return HexFormat.of().toHexDigits(labels.hashCode()) + fingerprint(train) + fingerprint(dev);
  }

  private static String fingerprint(List<Example> examples) {
    CRC32C checksum = new CRC32C();
    for (Example example : examples) {
      StringJoiner line = new StringJoiner(" ", "", "\n");
      example.words().forEach(line::add);
      example.mentions().forEach(m -> line.add(m.start() + "-" + m.end() + "-" + m.label()));
      checksum.update(line.toString().getBytes(UTF_8));
    }
    return HexFormat.of().toHexDigits((int) checksum.getValue());
  }

  public static List<Example> align(Part part, List<String> labels, Consumer<String> log) {
    return joined(alignEach(part, labels, log));
  }

  /** The sentences of each document. */
  private static List<List<Example>> alignEach(
      Part part, List<String> labels, Consumer<String> log) {
    GoldAligner aligner = new GoldAligner(labels);
    List<List<Example>> documents = part.documents().stream().map(aligner::align).toList();
    if (!part.widens()) {
      aligner.requireExact(part.name());
    }
    if (joined(documents).stream().allMatch(example -> example.mentions().isEmpty())) {
      throw new NestnerException(part.name() + ": it has no mentions to learn from or to score.");
    }
    log.accept(part.name() + ": " + aligner.summary());
    return documents;
  }

  static List<Example> joined(List<List<Example>> documents) {
    return documents.stream().flatMap(List::stream).toList();
  }
}

package org.nestner.train.internal.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.Document;
import org.nestner.corpus.internal.DocumentReader;
import org.nestner.corpus.internal.InputException;
import org.nestner.corpus.internal.Warnings;
import org.nestner.corpus.internal.read.MentionNeed;
import org.nestner.corpus.internal.read.ReadOptions;
import org.nestner.internal.Limits;
import org.nestner.internal.training.TrainingService;

/**
 * The sentences to learn from and to choose on.
 *
 * @param labels outer-first; a {@link Span}'s label is an index into them
 */
public record TrainingData(List<String> labels, List<Example> train, List<Example> dev) {
  public static TrainingData read(Path trainPath, Path devPath, Consumer<String> log) {
    return read(trainPath, devPath, null, log);
  }

  public static TrainingData read(
      Path trainPath,
      Path devPath,
      TrainingService.@Nullable CorpusOptions given,
      Consumer<String> log) {
    ReadOptions options = given == null ? ReadOptions.DEFAULTS : (ReadOptions) given;
    List<Document> trainDocuments = documents(trainPath, options, log);
    List<Document> devDocuments = documents(devPath, options, log);
    List<String> labels =
        LabelOrder.outerFirst(trainDocuments.stream().map(Document::annotations).toList());
    if (labels.size() > Limits.LABELS) {
      throw new InputException(
          trainPath.toString(),
          "it has " + labels.size() + " labels, and at most " + Limits.LABELS + " work");
    }
    return new TrainingData(
        labels,
        align(trainPath, trainDocuments, labels, log),
        align(devPath, devDocuments, labels, log));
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

  private static List<Document> documents(Path path, ReadOptions options, Consumer<String> log) {
    Warnings warnings = new Warnings();
    List<Document> documents =
        new DocumentReader(options, MentionNeed.REQUIRED, warnings).readAll(path);
    warnings.lines().forEach(log);
    return documents;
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

  private static List<Example> align(
      Path path, List<Document> documents, List<String> labels, Consumer<String> log) {
    GoldAligner aligner = new GoldAligner(labels);
    documents.forEach(aligner::add);
    if (aligner.examples().stream().allMatch(example -> example.mentions().isEmpty())) {
      throw new InputException(path.toString(), "it has no mentions to learn from or to score");
    }
    log.accept(path + ": " + aligner.summary());
    return aligner.examples();
  }
}

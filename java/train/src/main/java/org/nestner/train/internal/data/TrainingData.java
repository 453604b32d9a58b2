package org.nestner.train.internal.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.nestner.corpus.internal.Document;
import org.nestner.corpus.internal.DocumentReader;
import org.nestner.corpus.internal.InputException;
import org.nestner.internal.engine.ModelConfig;

/**
 * The sentences to learn from and to choose on.
 *
 * @param labels outer-first; a {@link Span}'s label is an index into them
 */
public record TrainingData(List<String> labels, List<Example> train, List<Example> dev) {
  public static TrainingData read(Path trainPath, Path devPath, Consumer<String> log) {
    List<Document> trainDocuments = DocumentReader.readAnnotated(trainPath);
    List<Document> devDocuments = DocumentReader.readAnnotated(devPath);
    List<String> labels =
        LabelOrder.outerFirst(trainDocuments.stream().map(Document::annotations).toList());
    if (labels.size() > ModelConfig.MAX_LABELS) {
      throw new InputException(
          trainPath.toString(),
          "it has " + labels.size() + " labels, and at most " + ModelConfig.MAX_LABELS + " work");
    }
    return new TrainingData(
        labels,
        align(trainPath, trainDocuments, labels, log),
        align(devPath, devDocuments, labels, log));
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

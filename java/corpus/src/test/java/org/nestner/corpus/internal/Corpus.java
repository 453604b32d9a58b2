package org.nestner.corpus.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.Document;
import org.nestner.corpus.ReadOptions;

/** What was read from a path, in forms that are easy to compare. */
public record Corpus(List<Document> documents, List<String> warnings) {
  public static final ReadOptions GOLD = ReadOptions.defaults().requireAnnotations();

  public static Corpus read(Path path) {
    return read(path, GOLD);
  }

  public static Corpus read(Path path, ReadOptions options) {
    try (CorpusReader reader = CorpusReader.open(path, options)) {
      return new Corpus(reader.stream().toList(), reader.warnings());
    }
  }

  public static Path write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      return Files.write(file, text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public List<String> texts() {
    return documents.stream().map(document -> document.text()).toList();
  }

  /** Every mention, as "label:text". */
  public List<String> mentions() {
    return documents.stream()
        .flatMap(
            document ->
                document.annotations().stream()
                    .map(each -> each.label() + ":" + document.text(each)))
        .toList();
  }
}

package org.nestner.corpus.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.nestner.corpus.internal.read.MentionNeed;
import org.nestner.corpus.internal.read.ReadSettings;

/** What was read from a path, in forms that are easy to compare. */
public record Corpus(List<StoredDocument> documents, List<String> warnings) {
  public static Corpus read(Path path) {
    return read(path, DocumentReader.settings(null, false), MentionNeed.REQUIRED);
  }

  public static Corpus read(Path path, ReadSettings options, MentionNeed need) {
    Warnings warnings = new Warnings();
    return new Corpus(new DocumentReader(options, need, warnings).readAll(path), warnings.lines());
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
    return documents.stream().map(document -> document.content().joined()).toList();
  }

  /** Every mention, as "label:text". */
  public List<String> mentions() {
    return documents.stream()
        .flatMap(
            document ->
                document.annotations().stream()
                    .map(
                        each ->
                            each.label()
                                + ":"
                                + document.content().excerpt(each.start(), each.end())))
        .toList();
  }
}

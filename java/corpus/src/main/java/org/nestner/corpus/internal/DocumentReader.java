package org.nestner.corpus.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.read.DocumentStream;
import org.nestner.corpus.internal.read.InputFormat;
import org.nestner.corpus.internal.read.MentionNeed;
import org.nestner.corpus.internal.read.ReadOptions;

/** Reads the documents of inputs, in order. */
public record DocumentReader(ReadOptions options, MentionNeed need, Warnings warnings) {
  /** A reader with the default options, whose warnings nobody reads. */
  public DocumentReader(@Nullable InputFormat format, boolean annotated) {
    this(
        ReadOptions.DEFAULTS.withFormat(format),
        annotated ? MentionNeed.REQUIRED : MentionNeed.NONE,
        new Warnings());
  }

  /** All annotated documents of a file or folder. */
  public static List<Document> readAnnotated(Path path) {
    return new DocumentReader(null, true).readAll(path);
  }

  public List<Document> readAll(Path path) {
    List<Document> documents = new ArrayList<>();
    read(Input.of(List.of(path), System.in), documents::add);
    return documents;
  }

  public void read(List<Input> inputs, Consumer<Document> sink) {
    try (DocumentStream documents = open(inputs)) {
      for (Document document = documents.next(); document != null; document = documents.next()) {
        sink.accept(document);
      }
    }
  }

  public DocumentStream open(List<Input> inputs) {
    return new DocumentStream(inputs, options, need, warnings);
  }
}

package org.nestner.corpus.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.read.DocumentStream;
import org.nestner.corpus.internal.read.MentionNeed;
import org.nestner.corpus.internal.read.Offsets;
import org.nestner.corpus.internal.read.ReadSettings;
import org.nestner.corpus.internal.read.Syntax;

/** Reads the documents of inputs, in order. */
public record DocumentReader(ReadSettings options, MentionNeed need, Warnings warnings) {
  /** A reader with the default options, whose warnings nobody reads. */
  public DocumentReader(@Nullable Syntax format, boolean annotated) {
    this(
        DocumentReader.settings(format, false),
        annotated ? MentionNeed.REQUIRED : MentionNeed.NONE,
        new Warnings());
  }

  /** All annotated documents of a file or folder. */
  public static List<StoredDocument> readAnnotated(Path path) {
    return new DocumentReader(null, true).readAll(path);
  }

  public List<StoredDocument> readAll(Path path) {
    List<StoredDocument> documents = new ArrayList<>();
    read(Input.of(List.of(path), System.in), documents::add);
    return documents;
  }

  public void read(List<Input> inputs, Consumer<StoredDocument> sink) {
    try (DocumentStream documents = open(inputs)) {
      for (StoredDocument document = documents.next();
          document != null;
          document = documents.next()) {
        sink.accept(document);
      }
    }
  }

  public DocumentStream open(List<Input> inputs) {
    return new DocumentStream(inputs, options, need, warnings);
  }

  public static ReadSettings settings(@Nullable Syntax format, boolean skipBadLines) {
    return new ReadSettings(
        format,
        null,
        Offsets.CODE_POINTS,
        false,
        null,
        List.of(),
        false,
        skipBadLines,
        List.of(),
        false,
        false,
        null,
        null);
  }
}

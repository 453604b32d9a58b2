package org.nestner.documents.internal.format;

import java.util.Optional;
import org.nestner.corpus.internal.read.FileNames;

/** The formats that are written back as they came. */
public enum FileFormat {
  TEXT,
  CSV,
  TSV,
  JSON,
  JSONL,
  HTML,
  EML;

  /** The format that a file's name promises. */
  public static Optional<FileFormat> ofName(String name) {
    return Optional.ofNullable(
        switch (FileNames.extension(name)) {
          case "txt", "md" -> TEXT;
          case "csv" -> CSV;
          case "tsv", "tab" -> TSV;
          case "json" -> JSON;
          case "jsonl", "ndjson" -> JSONL;
          case "html", "htm", "xhtml" -> HTML;
          case "eml" -> EML;
          default -> null;
        });
  }
}

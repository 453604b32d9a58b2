package org.nestner.corpus.internal.read;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Document;

/** Reads JSON Lines: one document a line. */
final class JsonLinesParser implements Parser {
  private final LineReader lines;
  private final JsonDocuments documents;

  JsonLinesParser(LineReader lines, Context context) {
    this.lines = lines;
    this.documents = new JsonDocuments(context);
  }

  /** Whether a line is blank or a comment. */
  static boolean isSkipped(String line) {
    return line.isBlank() || line.startsWith("#") || line.startsWith("//");
  }

  @Override
  public @Nullable Document next() throws IOException {
    for (Line line = lines.next(); line != null; line = lines.next()) {
      if (!isSkipped(line.text())) {
        line.requireDecoded();
        Document document = documents.read(JsonRecord.parse(line.text(), line.origin()));
        if (document != null) {
          return document;
        }
      }
    }
    return null;
  }
}

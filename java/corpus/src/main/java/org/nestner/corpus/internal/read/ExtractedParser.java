package org.nestner.corpus.internal.read;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Document;
import org.nestner.corpus.internal.Input;
import org.nestner.corpus.internal.InputException;
import org.nestner.io.internal.Decompression;

/** Reads the text of a page, a mail, a PDF or a Word file as one document. */
final class ExtractedParser implements Parser {
  private @Nullable Document document;

  ExtractedParser(TextExtractor extractor, Input input, InputStream stream, Context context)
      throws IOException {
    String origin = input.description();
    byte[] file = TextExtractor.readAll(Decompression.of(new BufferedInputStream(stream)), origin);
    String text;
    try {
      text =
          extractor.text(
              file, input.name(), origin, context.options().encoding(), context.warnings());
    } catch (InputException e) {
      throw new BadRecord(origin, e.problem());
    }
    BadRecord.requireWithinLimit(origin, text.length());
    document =
        Document.ofText(text, origin)
            .withId(input.name())
            .withFileName(FileNames.stem(input.relativeName()));
  }

  @Override
  public @Nullable Document next() {
    Document only = document;
    document = null;
    return only;
  }
}

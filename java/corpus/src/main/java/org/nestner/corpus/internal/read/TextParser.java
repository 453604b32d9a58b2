package org.nestner.corpus.internal.read;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Document;
import org.nestner.corpus.InputFormat;
import org.nestner.corpus.internal.Input;

/** Reads a whole file as one document. */
final class TextParser implements Parser {
  private final Part part;
  private final LineReader lines;
  private final Context context;
  private boolean isRead;

  TextParser(Part part, LineReader lines, Context context) {
    this.part = part;
    this.lines = lines;
    this.context = context;
  }

  /** Deals with a plain text, where the caller may have hoped for mentions. */
  private Document withoutMentions(Document text) {
    if (context.requiresMentions()) {
      throw new BadRecord(
          text.origin(),
          "plain text has no mentions. Give JSON, brat, CoNLL columns with BIO tags, or another"
              + " annotated format; --input-format names the format");
    }
    if (context.readsMentions() && context.options().format() == null) {
      context.warn(
          "files read as plain text, without mentions (--input-format names another format)",
          text.origin());
    }
    return text;
  }

  @Override
  public @Nullable Document next() throws IOException {
    if (isRead) {
      return null;
    }
    isRead = true;
    StringBuilder text = new StringBuilder();
    for (Line line = lines.next(); line != null; line = lines.next()) {
      line.requireDecoded();
      BadRecord.requireWithinLimit(lines.name(), (long) text.length() + line.raw().length());
      text.append(line.raw());
    }
    boolean hasMark = text.lastIndexOf(Line.BYTE_ORDER_MARK, 0) == 0;
    Input input = part.input();
    Document document =
        Document.ofText(text.substring(hasMark ? 1 : 0), lines.name())
            .withId(input.name())
            .withByteOrderMark(hasMark)
            .withFileName(input.isLive() ? null : FileNames.stem(input.relativeName()));
    return part.format() == InputFormat.BRAT
        ? BratAnnotations.addTo(document, hasMark, part.standoff(), context)
        : withoutMentions(document);
  }
}

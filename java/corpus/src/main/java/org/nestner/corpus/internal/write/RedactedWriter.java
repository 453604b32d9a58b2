package org.nestner.corpus.internal.write;

import java.io.IOException;
import java.io.Writer;
import java.util.Optional;
import java.util.function.Function;
import org.nestner.corpus.Document;
import org.nestner.corpus.internal.Input;

/** Each redacted text and a line end. A single file comes out with none but its own. */
public final class RedactedWriter implements DocumentWriter {
  private final Writer out;
  private final Function<Document, String> redaction;
  private boolean owesLineEnd;

  public RedactedWriter(Writer out, Function<Document, String> redaction) {
    this.out = out;
    this.redaction = redaction;
  }

  @Override
  public void write(Document document) throws IOException {
    String text = redaction.apply(document);
    boolean isWholeInput =
        document.fileName().isPresent() || document.id().equals(Optional.of(Input.STANDARD));
    out.append(owesLineEnd ? "\n" : "").append(text).append(isWholeInput ? "" : "\n");
    owesLineEnd = isWholeInput && !text.endsWith("\n");
  }
}

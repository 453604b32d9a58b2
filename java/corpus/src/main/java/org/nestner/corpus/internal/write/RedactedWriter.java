package org.nestner.corpus.internal.write;

import java.io.IOException;
import java.io.Writer;
import java.util.function.Function;
import org.nestner.corpus.internal.Input;
import org.nestner.corpus.internal.StoredDocument;

/** Each redacted text and a line end. A single file comes out with none but its own. */
public final class RedactedWriter implements DocumentWriter {
  private final Writer out;
  private final Function<StoredDocument, String> redaction;
  private boolean owesLineEnd;

  public RedactedWriter(Writer out, Function<StoredDocument, String> redaction) {
    this.out = out;
    this.redaction = redaction;
  }

  @Override
  public void write(StoredDocument document) throws IOException {
    String text = redaction.apply(document);
    boolean isWholeInput =
        document.source().file() != null || Input.STANDARD.equals(document.source().id());
    out.append(owesLineEnd ? "\n" : "").append(text).append(isWholeInput ? "" : "\n");
    owesLineEnd = isWholeInput && !text.endsWith("\n");
  }
}

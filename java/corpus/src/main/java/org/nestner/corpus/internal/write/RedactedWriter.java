package org.nestner.corpus.internal.write;

import java.io.IOException;
import java.io.Writer;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.nestner.corpus.Document;
import org.nestner.corpus.internal.Input;
import org.nestner.corpus.internal.Warnings;

/** Each redacted text and a line end. A single file comes out with none but its own. */
public final class RedactedWriter implements DocumentWriter {
  private static final Pattern HALF_A_PAIR = Pattern.compile("\\p{Cs}");

  private final Writer out;
  private final Function<Document, String> redaction;
  private final Warnings warnings;
  private boolean isStarted;
  private boolean owesLineEnd;

  public RedactedWriter(Writer out, Function<Document, String> redaction, Warnings warnings) {
    this.warnings = warnings;
    this.out = out;
    this.redaction = redaction;
  }

  @Override
  public void write(Document document) throws IOException {
    String redacted = redaction.apply(document);
    String text = HALF_A_PAIR.matcher(redacted).replaceAll("\uFFFD");
    if (!text.equals(redacted)) {
      warnings.add(
          "texts with half a surrogate pair, which UTF-8 cannot hold, given U+FFFD",
          document.origin());
    }
    out.append(!isStarted && document.hasByteOrderMark() ? "\uFEFF" : "");
    isStarted = true;
    boolean isWholeInput =
        document.fileName().isPresent() || document.id().equals(Optional.of(Input.STANDARD));
    out.append(owesLineEnd ? "\n" : "").append(text).append(isWholeInput ? "" : "\n");
    owesLineEnd = isWholeInput && !text.endsWith("\n");
  }
}

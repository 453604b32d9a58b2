package org.nestner.corpus.internal.read;

import java.nio.charset.Charset;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A line of an input.
 *
 * @param raw with its line end
 * @param failedEncoding the encoding that some of its bytes were not valid in, if any
 */
record Line(String file, long number, String raw, @Nullable Charset failedEncoding) {
  static final String BYTE_ORDER_MARK = "\uFEFF";

  String origin() {
    return file + ", line " + number;
  }

  /** Without its line end, and without the byte-order mark that joined files have on any line. */
  String text() {
    int end = raw.length();
    while (end > 0 && (raw.charAt(end - 1) == '\n' || raw.charAt(end - 1) == '\r')) {
      end--;
    }
    return raw.substring(raw.startsWith(BYTE_ORDER_MARK) ? 1 : 0, end);
  }

  boolean isBlank() {
    return text().isBlank();
  }

  Line rewritten(@Nullable UnaryOperator<String> change) {
    return change == null ? this : new Line(file, number, change.apply(text()), failedEncoding);
  }

  BadRecord bad(String problem) {
    return new BadRecord(origin(), problem);
  }

  void requireDecoded() {
    if (failedEncoding != null) {
      throw bad(Encodings.problem(failedEncoding));
    }
  }
}

package org.nestner.corpus.internal.read;

import java.nio.charset.Charset;

/**
 * A line of an input.
 *
 * @param raw with its line end
 * @param text without that, and without the byte-order mark that joined files have on any line
 */
record Line(String file, long number, String raw, String text, Charset encoding) {
  static final String BYTE_ORDER_MARK = "\uFEFF";

  String origin() {
    return file + ", line " + number;
  }

  boolean isBlank() {
    return text.isBlank();
  }

  BadRecord bad(String problem) {
    return new BadRecord(origin(), problem);
  }

  void requireDecoded() {
    if (Encodings.hasBadBytes(raw)) {
      throw bad(Encodings.problem(encoding));
    }
  }
}

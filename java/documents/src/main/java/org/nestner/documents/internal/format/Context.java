package org.nestner.documents.internal.format;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.InputException;
import org.nestner.corpus.internal.Warnings;
import org.nestner.internal.Limits;

/**
 * What every format is told.
 *
 * @param file what messages call the file
 * @param encoding that of text which does not state its own, or null for UTF-8
 */
public record Context(String file, @Nullable Charset encoding, Purpose purpose, Warnings warnings) {
  /** Why a file is read. */
  public enum Purpose {
    REDACTING,
    RESTORING,
    EXTRACTING
  }

  /** In characters. A longer text or JSON document is cut into records of about this length. */
  static final int SECTION = 1 << 19;

  /** In characters. Redacting takes about a hundred bytes of the heap for each. */
  static final long LONGEST_RECORD =
      Math.min(Limits.TEXT_LENGTH, Runtime.getRuntime().maxMemory() / 100);

  boolean restores() {
    return purpose == Purpose.RESTORING;
  }

  String origin(long line) {
    return file + ", line " + line;
  }

  static void requireShort(String origin, long length) {
    if (length > LONGEST_RECORD) {
      String advice =
          LONGEST_RECORD < Limits.TEXT_LENGTH
              ? " with this much memory. Split it, or give Java more, as in JAVA_OPTS=-Xmx2g"
              : ". Split it";
      throw new InputException(
          origin,
          "the record has more than %s characters, the limit%s".formatted(LONGEST_RECORD, advice));
    }
  }
}

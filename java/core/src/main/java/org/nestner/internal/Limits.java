package org.nestner.internal;

import java.util.List;
import java.util.Optional;

/** The limits on an input and a model, which bound what one careless caller can take. */
public final class Limits {
  /** The most UTF-16 units in a text, or in a list of words with a space after each. */
  public static final int TEXT_LENGTH = 1 << 24;

  /** The most labels that a model may have; a CRF's cost grows with their square. */
  public static final int LABELS = 1000;

  private Limits() {}

  public static long length(List<String> words) {
    long length = 0;
    for (String word : words) {
      length += word.length() + 1L;
    }
    return length;
  }

  /** What is wrong with an input of this length, if anything. */
  public static Optional<String> problem(long length) {
    return length <= TEXT_LENGTH
        ? Optional.empty()
        : Optional.of(
            "it has more than "
                + TEXT_LENGTH
                + " characters, the limit for one document. Split it");
  }
}

package org.nestner.redact;

import java.util.List;

/**
 * The result for one text. It holds none of the hidden data.
 *
 * @param text the redacted text
 * @param replacements the changes, in order; no two overlap
 * @param doubtful spans that might be personal data but were left readable, for a reviewer
 */
public record Redaction(String text, List<Replacement> replacements, List<Span> doubtful) {
  /** Copies the lists. */
  public Redaction {
    replacements = List.copyOf(replacements);
    doubtful = List.copyOf(doubtful);
  }
}

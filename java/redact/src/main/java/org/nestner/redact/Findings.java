package org.nestner.redact;

import java.util.List;

/**
 * The personal data in one text. Each list is in order, and no two spans overlap.
 *
 * @param spans what a redaction hides
 * @param doubtful what might be personal data, but is left readable
 */
public record Findings(List<Span> spans, List<Span> doubtful) {
  /** Copies the lists. */
  public Findings {
    spans = List.copyOf(spans);
    doubtful = List.copyOf(doubtful);
  }
}

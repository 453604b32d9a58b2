package org.nestner.corpus;

import static java.util.Objects.requireNonNull;

/**
 * A labelled range of a {@link Document}. In a text the offsets suit {@link String#substring(int,
 * int)}, and in a tokenised sentence they count tokens.
 *
 * @param end exclusive
 */
public record Annotation(int start, int end, String label) {
  /** Refuses a range that starts below 0 or ends before its start. */
  public Annotation {
    requireNonNull(label, "label");
    if (start < 0 || end < start) {
      throw new IllegalArgumentException("An annotation cannot run from " + start + " to " + end);
    }
  }

  /** Whether the other lies within this one and is shorter. */
  public boolean strictlyCovers(Annotation other) {
    return start <= other.start && other.end <= end && end - start > other.end - other.start;
  }
}

package org.nestner.internal.nesting;

import org.jspecify.annotations.Nullable;

/**
 * A labelled range, end exclusive. Labels are numbered outer-first, so the natural order puts every
 * span after all that contain it.
 */
public record Span(int start, int end, int label) implements Comparable<Span> {
  public int length() {
    return end - start;
  }

  /** Whether the other lies within this one or has the same range. */
  public boolean covers(Span other) {
    return start <= other.start && other.end <= end;
  }

  public boolean strictlyCovers(Span other) {
    return covers(other) && length() > other.length();
  }

  public boolean overlaps(Span other) {
    return start < other.end && other.start < end;
  }

  @Override
  public int compareTo(Span other) {
    if (start != other.start) {
      return Integer.compare(start, other.start);
    }
    return end != other.end ? Integer.compare(other.end, end) : Integer.compare(label, other.label);
  }

  // Spelled out because a record's generated methods cost start-up time to link.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Span span && compareTo(span) == 0;
  }

  @Override
  public int hashCode() {
    return (start * 961 + end) * 131 + label;
  }
}

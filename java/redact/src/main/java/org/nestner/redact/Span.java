package org.nestner.redact;

/**
 * A stretch of personal data. It holds no text, so it is safe to log.
 *
 * @param start its first UTF-16 unit, as for {@link String#substring(int, int)}
 * @param end the position just after it
 * @param label one of {@link Redactor#labels}
 * @param score the confidence, from 0 to 1
 */
public record Span(int start, int end, String label, float score) {
  /** The number of its UTF-16 units. */
  public int length() {
    return end - start;
  }

  /** The part of a text that it covers. */
  public String in(String text) {
    return text.substring(start, end);
  }

  /** The same label and score at other offsets. */
  public Span at(int newStart, int newEnd) {
    return new Span(newStart, newEnd, label, score);
  }
}

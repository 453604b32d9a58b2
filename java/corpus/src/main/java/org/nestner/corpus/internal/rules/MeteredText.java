package org.nestner.corpus.internal.rules;

import org.nestner.NestnerException;
import org.nestner.corpus.Rule;
import org.nestner.internal.Interrupts;

/**
 * A text that a regex may read only so often. One search is linear, but an open tail such as {@code
 * (.*urgent)?} reads to the end of the line after every match, which is quadratic.
 */
final class MeteredText implements CharSequence {
  private static final int READS_A_CHARACTER = 16;
  private static final int FREE_READS = 8_000_000;
  private static final int READS_BETWEEN_CHECKS = 1 << 16;

  private final String text;
  private final Rule rule;
  private long left;

  MeteredText(String text, Rule rule) {
    this.text = text;
    this.rule = rule;
    left = FREE_READS + (long) READS_A_CHARACTER * text.length();
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public char charAt(int index) {
    if (--left % READS_BETWEEN_CHECKS == 0) {
      Interrupts.check();
      if (left <= 0) {
        throw new NestnerException(
            "The rule %s reads far past each of its many matches, so its time grows with the square of the line's length. Bound its repetition, as in .{0,200} for .*"
                .formatted(rule));
      }
    }
    return text.charAt(index);
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return text.subSequence(start, end);
  }

  @Override
  public String toString() {
    return text;
  }
}

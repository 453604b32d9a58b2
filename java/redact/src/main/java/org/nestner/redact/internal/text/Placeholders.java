package org.nestner.redact.internal.text;

import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.nestner.redact.Span;

/** Finds what an earlier redaction wrote, such as {@code PERSON_1b}. */
public final class Placeholders {
  /** The label of text that was a pseudonym already, and so would not be restored as it is. */
  public static final String LITERAL = "LITERAL";

  private static final Pattern AFTER_LABEL =
      Pattern.compile("_(?:[0-9a-f]{16}(?:_[a-z]{1,3}+)?|\\d{1,8}+[a-z]{0,3}+)(?![A-Za-z\\d])");

  private final List<String> labels;

  public Placeholders(Collection<String> labels) {
    this.labels = Stream.concat(labels.stream(), Stream.of(LITERAL)).toList();
  }

  public void find(String text, Consumer<Span> found) {
    if (text.indexOf('_') < 0) {
      return;
    }
    for (MatchResult suffix : AFTER_LABEL.matcher(text).results().toList()) {
      for (String label : labels) {
        int start = suffix.start() - label.length();
        if (text.startsWith(label, start)) {
          found.accept(new Span(start, suffix.end(), label, 1));
        }
      }
    }
  }

  /** The positions that need no hiding. A long number after ID_ may be a real identifier. */
  public BitSet in(String text) {
    BitSet positions = new BitSet();
    find(
        text,
        span -> {
          String placeholder = span.in(text);
          int digits = Words.countDigits(placeholder);
          boolean isHash = placeholder.length() - span.label().length() > 16 && digits < 16;
          if ((digits < 4 || isHash) && Words.startOfWord(text, span.start()) == span.start()) {
            positions.set(span.start(), span.end());
          }
        });
    return positions;
  }
}

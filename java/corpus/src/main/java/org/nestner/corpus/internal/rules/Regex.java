package org.nestner.corpus.internal.rules;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.nestner.internal.text.Spaces;
import org.nestner.internal.text.Typography;
import org.nestner.io.internal.Printable;

/** A regular expression for RE2, which never backtracks. */
final class Regex {
  private static final int LONGEST = 4096;

  /** RE2 writes a counted repetition out, so nested ones multiply. */
  private static final int LONGEST_WRITTEN_OUT = 100_000;

  private static final Pattern PART =
      Pattern.compile(
          "(?s)\\\\[pPx]\\{[^}]*\\}|\\\\.|\\[\\^?\\]?(?:\\\\.|[^\\]\\\\])*\\]|\\{(?:\\d*,)?(\\d{1,9}),?\\}|.");

  private final StoredRule rule;
  private final Pattern pattern;

  /** Throws {@link IllegalArgumentException} if it is not valid, or too large. */
  Regex(StoredRule rule) {
    this.rule = rule;
    if (rule.pattern().length() > LONGEST || writtenOut(rule.pattern()) > LONGEST_WRITTEN_OUT) {
      throw new IllegalArgumentException(
          "the regex is too large. It may have %s characters, and %s with its repetitions written out"
              .formatted(LONGEST, LONGEST_WRITTEN_OUT));
    }
    try {
      pattern =
          Pattern.compile(
              rule.pattern(),
              Pattern.MULTILINE | (rule.ignoreCase() ? Pattern.CASE_INSENSITIVE : 0));
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "the regex is not valid: %s at %s. It must be in RE2's syntax, which has no look-around and no back-references"
              .formatted(e.getDescription(), Printable.quote(e.getPattern())),
          e);
    }
    if (pattern.matches("")) {
      throw new IllegalArgumentException("the regex matches an empty text");
    }
  }

  /** Whether it names characters, such as a curly quote, that a plain text no longer has. */
  boolean needsOriginal() {
    return !Typography.plain(rule.pattern()).equals(rule.pattern());
  }

  void find(String text, Consumer<Match> sink) {
    for (Matcher found = pattern.matcher(text); found.find(); ) {
      int start = found.start();
      int end = found.end();
      while (start < end && Spaces.isSpace(text.charAt(start))) {
        start++;
      }
      while (start < end && Spaces.isSpace(text.charAt(end - 1))) {
        end--;
      }
      if (start < end) {
        sink.accept(new Match(start, end, rule));
      }
    }
  }

  private static double writtenOut(String regex) {
    Deque<Double> beforeGroups = new ArrayDeque<>();
    double size = 0;
    double last = 0;
    for (Matcher part = PART.matcher(regex); part.find(); ) {
      if (part.group(1) != null) {
        double repeated = last * Math.max(1, Integer.parseInt(part.group(1)));
        size += repeated - last;
        last = repeated;
      } else if (part.group().equals("(")) {
        beforeGroups.push(size);
      } else if (part.group().equals(")") && !beforeGroups.isEmpty()) {
        last = size - beforeGroups.pop();
      } else {
        size++;
        last = 1;
      }
    }
    return size;
  }
}

package org.nestner.internal.text.flair;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.nestner.internal.text.Spaces;

/** Part of a text, in UTF-16 units, end exclusive. */
record Range(int start, int end) {
  String in(String text) {
    return text.substring(start, end);
  }

  /** Without what Python's {@code strip} removes. */
  Range stripped(String text) {
    int from = start;
    int to = end;
    while (from < to && Spaces.isSpace(text.charAt(from))) {
      from++;
    }
    while (from < to && Spaces.isSpace(text.charAt(to - 1))) {
      to--;
    }
    return new Range(from, to);
  }

  /** The parts between the characters that pass a test, without empty ones. */
  List<Range> split(String text, IntPredicate isSeparator) {
    List<Range> parts = new ArrayList<>();
    int from = start;
    for (int at = start; at <= end; at++) {
      if (at == end || isSeparator.test(text.charAt(at))) {
        if (from < at) {
          parts.add(new Range(from, at));
        }
        from = at + 1;
      }
    }
    return parts;
  }
}

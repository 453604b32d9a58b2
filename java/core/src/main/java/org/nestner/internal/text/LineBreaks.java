package org.nestner.internal.text;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells line breaks that end a sentence from those that only wrap it. A break is a wrap when its
 * paragraph's longest line is of a width that people wrap at, and the next word would not have
 * fitted.
 */
final class LineBreaks {
  private static final int NARROWEST_WRAP = 40;
  private static final int WIDEST_WRAP = 100;

  private LineBreaks() {}

  /** A line that is not blank, with its width and its first word's, in code points. */
  private record Line(int end, int width, int firstWordWidth) {}

  static void cut(String text, boolean keepWraps, BitSet cuts) {
    List<Line> paragraph = new ArrayList<>();
    int start = 0;
    while (start <= text.length()) {
      int end = start;
      while (end < text.length() && !isBreak(text.charAt(end))) {
        end++;
      }
      Line line = measure(text, start, end);
      if (line != null) {
        paragraph.add(line);
      }
      if (line == null || end == text.length() || text.charAt(end) == '\u2029') {
        cutParagraph(paragraph, keepWraps, cuts);
        paragraph.clear();
      }
      start = end + (text.startsWith("\r\n", end) ? 2 : 1);
    }
  }

  private static boolean isBreak(char c) {
    return (c >= '\n' && c <= '\r') || c == '\u0085' || c == '\u2028' || c == '\u2029';
  }

  private static @Nullable Line measure(String text, int start, int end) {
    int last = end;
    while (last > start && Spaces.isSpace(text.charAt(last - 1))) {
      last--;
    }
    if (last == start) {
      return null;
    }
    int word = start;
    while (Spaces.isSpace(text.charAt(word))) {
      word++;
    }
    int wordEnd = word;
    while (wordEnd < last && !Spaces.isSpace(text.charAt(wordEnd))) {
      wordEnd++;
    }
    return new Line(end, text.codePointCount(start, last), text.codePointCount(word, wordEnd));
  }

  private static void cutParagraph(List<Line> lines, boolean keepWraps, BitSet cuts) {
    int width = 0;
    for (Line line : lines) {
      width = Math.max(width, line.width());
    }
    boolean wrapped = keepWraps && width >= NARROWEST_WRAP && width <= WIDEST_WRAP;
    for (int i = 0; i < lines.size(); i++) {
      boolean wrap =
          wrapped
              && i + 1 < lines.size()
              && lines.get(i).width() + 1 + lines.get(i + 1).firstWordWidth() > width;
      if (!wrap) {
        cuts.set(lines.get(i).end());
      }
    }
  }
}

package org.nestner.internal.text;

import java.util.ArrayList;
import java.util.List;
import org.nestner.internal.Interrupts;

/**
 * Tells line breaks that only wrap a sentence from those that part the lines of a list, an address
 * or a table. Lines are one passage when each is full and together they read like prose.
 */
final class Wraps {
  /** In a proportional font, full lines differ by up to this share of their characters. */
  private static final double RAGGEDNESS = 0.3;

  /** Prose has at least so many words a line, where nothing else speaks for it. */
  private static final int PROSE_WORDS = 4;

  /** Receives the lines on both sides of each wrap, in order. */
  interface Sink {
    void wrap(TextLine before, TextLine after);
  }

  private final List<TextLine> lines;
  private final Sink sink;
  private final int width;

  /** A line is full if the next word would have reached beyond this column. */
  private final int margin;

  private boolean isInList;

  private Wraps(List<TextLine> lines, Sink sink) {
    this.lines = lines;
    this.sink = sink;
    // One long word, such as a link, overruns the margin and says nothing about it.
    this.width =
        lines.stream().filter(line -> line.words() > 1).mapToInt(TextLine::width).max().orElse(0);
    this.margin = findMargin();
  }

  /** Finds the wraps of a text. With {@code everyBreak}, all but blank lines are. */
  static void find(String text, boolean everyBreak, Sink sink) {
    if (endOfLine(text, 0) == text.length()) {
      return;
    }
    List<TextLine> paragraph = new ArrayList<>();
    for (int start = 0, end; start <= text.length(); ) {
      Interrupts.check();
      end = endOfLine(text, start);
      TextLine line = TextLine.of(text, start, end);
      if (line != null) {
        paragraph.add(line);
      }
      if (line == null || end == text.length() || text.charAt(end) == '\u2029') {
        if (everyBreak) {
          report(paragraph, sink);
        } else if (paragraph.size() > 1) {
          new Wraps(paragraph, sink).findPassages();
        }
        paragraph.clear();
      }
      start = end + (text.startsWith("\r\n", end) ? 2 : 1);
    }
  }

  private static int endOfLine(String text, int start) {
    int end = start;
    while (end < text.length() && !Spaces.isLineBreak(text.charAt(end))) {
      end++;
    }
    return end;
  }

  private static void report(List<TextLine> passage, Sink sink) {
    for (int i = 1; i < passage.size(); i++) {
      sink.wrap(passage.get(i - 1), passage.get(i));
    }
  }

  /** The earliest break within a sentence shows how early the others may come. */
  private int findMargin() {
    int earliest = width;
    for (int i = 1; i < lines.size(); i++) {
      int reach = reach(lines.get(i - 1), lines.get(i));
      if (isMidSentence(lines.get(i - 1), lines.get(i)) && reach > (1 - RAGGEDNESS) * width) {
        earliest = Math.min(earliest, reach - 1);
      }
    }
    return earliest == width ? width : Math.min(earliest, (int) ((1 - RAGGEDNESS / 2) * width));
  }

  private void findPassages() {
    isInList = lines.get(0).hasMarker();
    int from = 0;
    for (int to = 1; to <= lines.size(); to++) {
      if (to == lines.size() || !mayContinue(lines.get(to - 1), lines.get(to))) {
        reportIfProse(lines.subList(from, to));
        from = to;
      }
    }
  }

  private boolean mayContinue(TextLine before, TextLine after) {
    int reach = reach(before, after);
    boolean isFull = reach > margin || (isMidSentence(before, after) && 2 * reach > width);
    if (after.hasMarker() && (isInList || !isFull || before.last() == ':')) {
      isInList = true;
      return false;
    }
    boolean isApart =
        after.hasBullet()
            || before.isRow()
            || after.isRow()
            || (before.isField() && after.isField())
            || before.quoteDepth() != after.quoteDepth();
    return !isApart && (isFull || before.endsInHyphen());
  }

  private void reportIfProse(List<TextLine> passage) {
    boolean isProse = passage.size() > 1 && isProse(passage);
    for (int i = 1; i < passage.size(); i++) {
      if (isProse || passage.get(i - 1).endsInHyphen()) {
        sink.wrap(passage.get(i - 1), passage.get(i));
      }
    }
  }

  private boolean isProse(List<TextLine> passage) {
    int breaks = passage.size() - 1;
    List<TextLine> full = passage.subList(0, breaks);
    int words = full.stream().mapToInt(TextLine::words).sum();
    int plainWords = passage.stream().mapToInt(TextLine::plainWords).sum();
    boolean isDense = words >= PROSE_WORDS * breaks;
    boolean runsOn = passage.stream().skip(1).anyMatch(TextLine::startsInLowerCase);
    if (passage.get(breaks).endsInStop() || full.stream().anyMatch(TextLine::hasStop)) {
      boolean isMostlyPlain = 2 * plainWords >= breaks;
      return (isMostlyPlain && words > breaks) || (isDense && passage.get(breaks).endsInStop());
    }
    boolean isLoneSentence = lines.size() == 2 && !passage.get(0).startsInLowerCase() && words > 1;
    return plainWords > 0
        && (isLoneSentence
            || (isDense && runsOn)
            || full.stream().anyMatch(TextLine::endsInSmallWord));
  }

  private static boolean isMidSentence(TextLine before, TextLine after) {
    return !before.endsInStop() && (after.startsInLowerCase() || before.endsInSmallWord());
  }

  /** The column that a line would have reached with the first word of the next. */
  private static int reach(TextLine before, TextLine after) {
    return before.width() + 1 + after.firstWordWidth();
  }
}

package org.nestner.corpus.internal.write;

import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.internal.Accents;

/**
 * Cuts a text into the runs that a browser wraps as wholes. A run is a word, or more words where a
 * label needs the room, so that a label is never cut off by the end of a line.
 */
final class Runs {
  /** About what a phone's line holds; a longer word is cut. */
  private static final int LONGEST = 28;

  /** A stretch of text, with the indices of the mentions that touch it. */
  record Run(int start, int end, List<Integer> mentions) {}

  private final String text;
  private final List<Annotation> annotations;
  private final BreakIterator breaks = BreakIterator.getLineInstance(Locale.ROOT);
  private final List<Integer> open = new ArrayList<>();
  private int unopened;
  private int wordEnd;

  private Runs(String text, List<Annotation> annotations) {
    this.text = text;
    this.annotations = annotations;
    breaks.setText(text);
  }

  /** The runs, which cover the text; the annotations are in their document's order. */
  static List<Run> of(String text, List<Annotation> annotations) {
    Runs cutter = new Runs(text, annotations);
    List<Run> runs = new ArrayList<>();
    for (int start = 0; start < text.length(); ) {
      Run run = cutter.from(start);
      start = run.end();
      int last = runs.size() - 1;
      if (last >= 0 && run.mentions().isEmpty() && runs.get(last).mentions().isEmpty()) {
        runs.set(last, new Run(runs.get(last).start(), run.end(), List.of()));
      } else {
        runs.add(run);
      }
    }
    return runs;
  }

  static boolean isLineBreak(char c) {
    return (c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
  }

  private Run from(int start) {
    open.removeIf(mention -> annotations.get(mention).end() <= start);
    int end = start;
    int wanted = start;
    do {
      end = nextBreak(end);
      for (; unopened < annotations.size() && annotations.get(unopened).start() < end; unopened++) {
        Annotation annotation = annotations.get(unopened);
        open.add(unopened);
        wanted =
            Math.max(
                wanted, Math.min(annotation.end(), annotation.start() + room(annotation.label())));
      }
    } while (end < wanted && end - start < LONGEST && !isLineBreak(text.charAt(end - 1)));
    return new Run(start, end, List.copyOf(open));
  }

  /** How many characters of text are about as wide as a label, with its padding and pass. */
  private static int room(String label) {
    return label.length() * 7 / 8 + 4;
  }

  private int nextBreak(int from) {
    if (wordEnd <= from) {
      wordEnd = breaks.next();
    }
    int limit = Math.min(wordEnd, from + LONGEST);
    for (int at = from; at < limit; at++) {
      if (isLineBreak(text.charAt(at)) && !text.startsWith("\r\n", at)) {
        return at + 1;
      }
    }
    while (limit < wordEnd && continuesCharacter(limit)) {
      limit++;
    }
    return limit;
  }

  private boolean continuesCharacter(int at) {
    return Character.isLowSurrogate(text.charAt(at))
        || Accents.isMark(text.codePointAt(at))
        || text.startsWith("\r\n", at - 1);
  }
}

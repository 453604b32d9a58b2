package org.nestner.internal.text;

import java.util.BitSet;
import org.nestner.SentenceSplitting;

/** Finds the offsets at which one sentence ends and the next may begin. */
final class SentenceCuts {
  private static final String STOPS = ".!?…";
  private static final String UNSPACED_STOPS = "。！？।";
  private static final String CLOSERS = "\"')]}»«›‹”“’‘」』）";

  private SentenceCuts() {}

  /** The cuts of a text as it was written. */
  static BitSet inWrapped(String text, SentenceSplitting mode) {
    BitSet cuts = atLineBreaks(text, mode);
    if (mode == SentenceSplitting.AUTO) {
      Wraps.find(text, false, (before, after) -> cuts.clear(before.end(), after.start()));
      cutAtStops(text, cuts);
    }
    return cuts;
  }

  /** The cuts of a text in which no line break is a mere wrap. */
  static BitSet inUnwrapped(String text, SentenceSplitting mode) {
    BitSet cuts = atLineBreaks(text, mode);
    if (mode == SentenceSplitting.AUTO) {
      cutAtStops(text, cuts);
    }
    return cuts;
  }

  private static BitSet atLineBreaks(String text, SentenceSplitting mode) {
    BitSet cuts = new BitSet();
    for (int at = 0; mode != SentenceSplitting.NONE && at < text.length(); at++) {
      if (Spaces.isLineBreak(text.charAt(at))) {
        cuts.set(at);
      }
    }
    return cuts;
  }

  /** Whether a range ends in a stop, which closing quotes and brackets may follow. */
  static boolean endsInStop(String text, int from, int to) {
    int last = to - 1;
    while (last > from && isIn(CLOSERS, text, last)) {
      last--;
    }
    return isIn(STOPS, text, last) || isIn(UNSPACED_STOPS, text, last);
  }

  private static void cutAtStops(String text, BitSet cuts) {
    int at = 0;
    while (at < text.length()) {
      int stop = at++;
      char c = text.charAt(stop);
      if (c < 0x80 && c != '.' && c != '!' && c != '?') {
        continue;
      }
      if (isIn(UNSPACED_STOPS, text, stop)) {
        at = skip(text, skip(text, at, UNSPACED_STOPS), "”’」』）)");
        at = WordScanner.endOfMarks(text, at);
        cuts.set(at);
      } else if (isIn(STOPS, text, stop)) {
        at = skip(text, at, STOPS);
        boolean loneFullStop = at == stop + 1 && text.charAt(stop) == '.';
        at = skip(text, at, CLOSERS);
        int next = at;
        while (next < text.length() && Spaces.isSpace(text.charAt(next))) {
          next++;
        }
        if (next > at
            && mayStartSentence(text, next)
            && (!loneFullStop || FullStops.endsSentence(text, stop, next))) {
          cuts.set(at);
        }
      }
    }
  }

  private static boolean mayStartSentence(String text, int at) {
    return at < text.length()
        && !Character.isLowerCase(text.codePointAt(at))
        && !Character.isDigit(text.codePointAt(at));
  }

  private static int skip(String text, int from, String characters) {
    int at = from;
    while (at < text.length() && isIn(characters, text, at)) {
      at++;
    }
    return at;
  }

  private static boolean isIn(String characters, String text, int at) {
    return characters.indexOf(text.charAt(at)) >= 0;
  }
}

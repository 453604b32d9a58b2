package org.nestner.corpus.internal;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Converts between Java's UTF-16 offsets and the code point offsets that files use. */
final class CodePoints {
  private final int length;

  /** The UTF-16 offset of each surrogate pair. */
  private final int[] pairUnits;

  /** The code point offset of each surrogate pair. */
  private final int[] pairPoints;

  CodePoints(String text) {
    pairUnits =
        IntStream.range(0, text.length() - 1)
            .filter(at -> Character.isSurrogatePair(text.charAt(at), text.charAt(at + 1)))
            .toArray();
    pairPoints = IntStream.range(0, pairUnits.length).map(i -> pairUnits[i] - i).toArray();
    length = text.length() - pairUnits.length;
  }

  int length() {
    return length;
  }

  int fromUtf16(int offset) {
    return offset - countBelow(pairUnits, offset);
  }

  int toUtf16(int offset) {
    return offset + countBelow(pairPoints, offset);
  }

  private static int countBelow(int[] sorted, int limit) {
    int found = Arrays.binarySearch(sorted, limit);
    return found >= 0 ? found : -found - 1;
  }
}

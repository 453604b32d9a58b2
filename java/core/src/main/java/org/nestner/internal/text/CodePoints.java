package org.nestner.internal.text;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Converts between Java's UTF-16 offsets and the code point offsets that files use. */
public final class CodePoints {
  private final int length;

  /** The UTF-16 offset of each surrogate pair. */
  private final int[] pairUnits;

  /** The code point offset of each surrogate pair. */
  private final int[] pairPoints;

  public CodePoints(String text) {
    pairUnits =
        IntStream.range(0, text.length() - 1)
            .filter(at -> Character.isSurrogatePair(text.charAt(at), text.charAt(at + 1)))
            .toArray();
    pairPoints = IntStream.range(0, pairUnits.length).map(i -> pairUnits[i] - i).toArray();
    length = text.length() - pairUnits.length;
  }

  public int length() {
    return length;
  }

  public int fromUtf16(int offset) {
    return offset - countBelow(pairUnits, offset);
  }

  public int toUtf16(int offset) {
    return offset + countBelow(pairPoints, offset);
  }

  private static int countBelow(int[] sorted, int limit) {
    int found = Arrays.binarySearch(sorted, limit);
    return found >= 0 ? found : -found - 1;
  }
}

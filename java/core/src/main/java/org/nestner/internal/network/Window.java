package org.nestner.internal.network;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.nestner.internal.nesting.Span;

/**
 * The words from {@code from} up to {@code to} of a sentence, read as one sequence. Windows
 * overlap, but the ranges that they own tile the sentence, and a mention belongs to the owner of
 * its middle word. So none is doubled, and none that is no longer than the overlap is cut.
 */
public record Window(int from, int to, int ownedFrom, int ownedTo) {
  /** Windows of at most {@code size} words, each sharing {@code overlap} with the next. */
  public static List<Window> over(int length, int size, int overlap) {
    List<Window> windows = new ArrayList<>();
    int from = 0;
    int ownedFrom = 0;
    while (length - from > size) {
      int ownedTo = from + size - overlap / 2;
      windows.add(new Window(from, from + size, ownedFrom, ownedTo));
      ownedFrom = ownedTo;
      from += size - overlap;
    }
    windows.add(new Window(from, length, ownedFrom, length));
    return windows;
  }

  /** Windows whose words cost at most the budget, each sharing an eighth of them with the next. */
  public static List<Window> costingAtMost(int budget, int length, IntUnaryOperator costOfWord) {
    List<Window> windows = new ArrayList<>();
    for (int from = 0, ownedFrom = 0; ownedFrom < length; ) {
      int to = from + 1;
      for (int spent = costOfWord.applyAsInt(from); to < length; to++) {
        spent += costOfWord.applyAsInt(to);
        if (spent > budget && to > ownedFrom) {
          break;
        }
      }
      int overlap = to == length ? 0 : (to - ownedFrom) / 8;
      windows.add(new Window(from, to, ownedFrom, to - overlap / 2));
      ownedFrom = to - overlap / 2;
      from = to - overlap;
    }
    return windows;
  }

  public int length() {
    return to - from;
  }

  /** Whether a span, counted from the window's first word, belongs to this window. */
  public boolean owns(Span span) {
    int middle = from + (span.start() + span.end() - 1) / 2;
    return middle >= ownedFrom && middle < ownedTo;
  }
}

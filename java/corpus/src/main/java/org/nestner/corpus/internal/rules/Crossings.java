package org.nestner.corpus.internal.rules;

import java.util.NavigableMap;
import java.util.TreeMap;

/** The ranges that have been accepted, for asking whether another crosses one of them. */
final class Crossings {
  private final NavigableMap<Integer, Integer> lastEndByStart = new TreeMap<>();
  private final NavigableMap<Integer, Integer> firstStartByEnd = new TreeMap<>();

  void add(int start, int end) {
    lastEndByStart.merge(start, end, Math::max);
    firstStartByEnd.merge(end, start, Math::min);
  }

  boolean crosses(int start, int end) {
    return lastEndByStart.subMap(start, false, end, false).values().stream()
            .anyMatch(other -> other > end)
        || firstStartByEnd.subMap(start, false, end, false).values().stream()
            .anyMatch(other -> other < start);
  }
}

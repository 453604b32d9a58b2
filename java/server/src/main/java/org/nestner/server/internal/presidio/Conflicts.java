package org.nestner.server.internal.presidio;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Settles overlapping results as Presidio's anonymizer does. Two of different types may cross. */
final class Conflicts {
  private Conflicts() {}

  static List<Target> resolve(List<Target> targets, int[] text) {
    List<Target> sorted = targets.stream().sorted(Target.IN_ORDER).toList();
    return joinAcrossSpaces(dropContained(mergeSameType(sorted)), text);
  }

  /** A merged result takes the place of its last part. */
  private static List<Target> mergeSameType(List<Target> sorted) {
    Map<Integer, Target> merged = new LinkedHashMap<>();
    Map<String, Integer> latestOfType = new HashMap<>();
    for (int i = 0; i < sorted.size(); i++) {
      Target next = sorted.get(i);
      Integer latest = latestOfType.put(next.type(), i);
      Target earlier = merged.get(latest);
      if (earlier != null && Math.min(earlier.end(), next.end()) > next.start()) {
        merged.remove(latest);
        next =
            new Target(
                earlier.start(),
                Math.max(earlier.end(), next.end()),
                next.type(),
                Math.max(earlier.scoreOrZero(), next.scoreOrZero()));
      }
      merged.put(i, next);
    }
    return List.copyOf(merged.values());
  }

  /** Of results with one range, the best stays, or else the last. */
  private static List<Target> dropContained(List<Target> targets) {
    List<Target> outermostFirst = new ArrayList<>(targets);
    Collections.reverse(outermostFirst);
    outermostFirst.sort(
        Comparator.comparingInt(Target::start)
            .thenComparingInt(each -> -each.end())
            .thenComparingDouble(each -> -each.scoreOrZero()));
    Set<Target> kept = new HashSet<>();
    int reach = -1;
    for (Target target : outermostFirst) {
      if (target.end() > reach) {
        kept.add(target);
        reach = target.end();
      }
    }
    return targets.stream().distinct().filter(kept::contains).toList();
  }

  private static List<Target> joinAcrossSpaces(List<Target> targets, int[] text) {
    List<Target> joined = new ArrayList<>();
    for (Target next : targets) {
      Target last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
      if (last != null
          && last.type().equals(next.type())
          && areSpaces(text, last.end(), next.start())) {
        joined.set(
            joined.size() - 1, new Target(last.start(), next.end(), next.type(), next.score()));
      } else {
        joined.add(next);
      }
    }
    return joined;
  }

  /** Presidio's test ends in Python's "$", which also allows a final line break. */
  private static boolean areSpaces(int[] text, int from, int to) {
    int end = to > from && text[to - 1] == '\n' ? to - 1 : to;
    return end > from && Arrays.stream(text, from, end).allMatch(c -> c == ' ');
  }
}

package org.nestner.train.internal.data;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.nestner.corpus.Annotation;

/**
 * Decides which of two labels is the parent when two mentions have the same range: the one that is
 * more often the other's parent where ranges differ, and on a tie the first by name.
 */
final class LabelOrder {
  private LabelOrder() {}

  /** All labels of some documents, in one order that agrees with every pair if any order can. */
  static List<String> outerFirst(List<List<Annotation>> documents) {
    Map<List<String>, Integer> counts = new HashMap<>();
    SortedSet<String> remaining = new TreeSet<>();
    for (List<Annotation> annotations : documents) {
      annotations.forEach(annotation -> remaining.add(annotation.label()));
      countParents(annotations, counts);
    }
    List<String> order = new ArrayList<>();
    while (!remaining.isEmpty()) {
      Map<String, Integer> evidenceAgainst = new HashMap<>();
      counts.forEach(
          (pair, count) -> {
            int margin = count - counts.getOrDefault(List.of(pair.get(1), pair.get(0)), 0);
            if (margin > 0 && remaining.contains(pair.get(0))) {
              evidenceAgainst.merge(pair.get(1), margin, Integer::sum);
            }
          });
      String next =
          Collections.min(
              remaining, Comparator.comparingInt(label -> evidenceAgainst.getOrDefault(label, 0)));
      order.add(next);
      remaining.remove(next);
    }
    return order;
  }

  /** Counts pairs of parent and child labels, over direct and strict containment. */
  private static void countParents(List<Annotation> document, Map<List<String>, Integer> counts) {
    List<Annotation> ordered = new ArrayList<>(new LinkedHashSet<>(document));
    ordered.sort(Comparator.comparingInt(Annotation::start).thenComparingInt(each -> -each.end()));
    List<Annotation> open = new ArrayList<>();
    for (Annotation child : ordered) {
      open.removeIf(earlier -> earlier.end() <= child.start());
      List<Annotation> above = open.stream().filter(outer -> outer.strictlyCovers(child)).toList();
      for (Annotation parent : above) {
        if (above.stream().noneMatch(parent::strictlyCovers)) {
          counts.merge(List.of(parent.label(), child.label()), 1, Integer::sum);
        }
      }
      open.add(child);
    }
  }
}

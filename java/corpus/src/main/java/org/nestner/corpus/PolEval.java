package org.nestner.corpus;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * The scores of PolEval 2018's named-entity task, as its scorer counts them. A gold mention is
 * found if any prediction with its label matches it, so one prediction can find several, and the
 * overlap precision can pass 1.
 *
 * @param exact a match has equal offsets
 * @param overlap a match overlaps or touches, in characters
 */
public record PolEval(Score exact, Score overlap) {
  static final PolEval ZERO = new PolEval(Score.ZERO, Score.ZERO);

  static PolEval of(Comparison comparison) {
    int[] starts = comparison.document().tokenStarts();
    UnaryOperator<Annotation> inCharacters =
        each -> starts.length == 1 ? each : each.at(starts[each.start()], starts[each.end()] - 1);
    Set<Annotation> gold = scored(comparison.gold(), inCharacters);
    Set<Annotation> predicted = scored(comparison.predicted(), inCharacters);
    Map<String, TreeMap<Integer, Integer>> reaches = reaches(predicted);
    long found = 0;
    for (Annotation wanted : gold) {
      TreeMap<Integer, Integer> reach = reaches.get(wanted.label());
      Map.Entry<Integer, Integer> furthest = reach == null ? null : reach.floorEntry(wanted.end());
      found += furthest != null && furthest.getValue() >= wanted.start() ? 1 : 0;
    }
    return new PolEval(Score.of(predicted, gold), new Score(found, predicted.size(), gold.size()));
  }

  /** What the task ranks by: four parts of overlap F1 to one of exact. */
  public double finalScore() {
    return 0.8 * overlap.f1() + 0.2 * exact.f1();
  }

  PolEval plus(PolEval other) {
    return new PolEval(exact.plus(other.exact), overlap.plus(other.overlap));
  }

  private static Set<Annotation> scored(
      Set<Annotation> mentions, UnaryOperator<Annotation> inCharacters) {
    return mentions.stream()
        .filter(each -> !each.label().contains("derivType"))
        .map(inCharacters)
        .collect(Collectors.toSet());
  }

  /** For each label and start, the furthest end of the mentions that start there or earlier. */
  private static Map<String, TreeMap<Integer, Integer>> reaches(Set<Annotation> mentions) {
    Map<String, TreeMap<Integer, Integer>> reaches = new HashMap<>();
    for (Annotation mention : mentions.stream().sorted(Annotation.OUTER_FIRST).toList()) {
      TreeMap<Integer, Integer> reach =
          reaches.computeIfAbsent(mention.label(), unused -> new TreeMap<>());
      reach.put(
          mention.start(),
          Math.max(mention.end(), reach.isEmpty() ? 0 : reach.lastEntry().getValue()));
    }
    return reaches;
  }
}

package org.nestner.corpus;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A gold mention that was not found, a prediction that is wrong, or one of each that belong
 * together.
 */
record Mistake(MistakeKind kind, @Nullable Annotation gold, @Nullable Annotation predicted) {
  /** A document's mistakes in the order of its text. No mention is part of two. */
  static List<Mistake> of(Comparison comparison) {
    Set<Annotation> missed = without(comparison.gold(), comparison.predicted());
    Set<Annotation> spurious = without(comparison.predicted(), comparison.gold());
    List<Mistake> mistakes = new ArrayList<>();
    List<Pair> pairs = overlapping(missed, spurious);
    // The closest pairs first, so that a mention is not taken by a neighbour that barely touches
    // it.
    pairs.sort(Comparator.comparingInt(Pair::distance));
    for (Pair pair : pairs) {
      boolean isRelated = pair.distance() == 0 || pair.gold.label().equals(pair.predicted.label());
      if (isRelated && missed.contains(pair.gold) && spurious.remove(pair.predicted)) {
        missed.remove(pair.gold);
        mistakes.add(
            new Mistake(
                pair.distance() == 0 ? MistakeKind.LABEL : MistakeKind.BOUNDARY,
                pair.gold,
                pair.predicted));
      }
    }
    missed.forEach(mention -> mistakes.add(new Mistake(MistakeKind.MISSED, mention, null)));
    spurious.forEach(mention -> mistakes.add(new Mistake(MistakeKind.SPURIOUS, null, mention)));
    mistakes.sort(Comparator.comparing(Mistake::place, Annotation.OUTER_FIRST));
    return mistakes;
  }

  /** The gold mention, or else the predicted one. */
  Annotation place() {
    return gold != null ? gold : Objects.requireNonNull(predicted);
  }

  private record Pair(Annotation gold, Annotation predicted) {
    int distance() {
      return Math.abs(gold.start() - predicted.start()) + Math.abs(gold.end() - predicted.end());
    }
  }

  private static Set<Annotation> without(Set<Annotation> mentions, Set<Annotation> others) {
    Set<Annotation> rest = new LinkedHashSet<>(mentions);
    rest.removeAll(others);
    return rest;
  }

  private static List<Pair> overlapping(Set<Annotation> gold, Set<Annotation> predicted) {
    List<Pair> pairs = new ArrayList<>();
    List<Annotation> open = new ArrayList<>();
    for (Annotation mention :
        Stream.concat(gold.stream(), predicted.stream()).sorted(Annotation.OUTER_FIRST).toList()) {
      open.removeIf(earlier -> earlier.end() <= mention.start());
      boolean isGold = gold.contains(mention);
      for (Annotation earlier : open) {
        if (gold.contains(earlier) != isGold) {
          pairs.add(isGold ? new Pair(mention, earlier) : new Pair(earlier, mention));
        }
      }
      open.add(mention);
    }
    return pairs;
  }
}

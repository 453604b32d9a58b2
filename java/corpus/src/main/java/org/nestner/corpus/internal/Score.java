package org.nestner.corpus.internal;

import java.util.Set;

/**
 * Counts of a strict comparison, and the measures that follow from them. A ratio of nothing is 0.
 */
public record Score(long correct, long predicted, long gold) {
  public static final Score ZERO = new Score(0, 0, 0);

  /** Compares two sets of one document. */
  public static <T> Score of(Set<T> predicted, Set<T> gold) {
    return new Score(
        predicted.stream().filter(gold::contains).count(), predicted.size(), gold.size());
  }

  public Score plus(Score other) {
    return new Score(correct + other.correct, predicted + other.predicted, gold + other.gold);
  }

  public double precision() {
    return ratio(correct, predicted);
  }

  public double recall() {
    return ratio(correct, gold);
  }

  public double f1() {
    return ratio(2 * correct, predicted + gold);
  }

  private static double ratio(long part, long whole) {
    return whole == 0 ? 0 : (double) part / whole;
  }
}

package org.nestner.corpus;

import java.util.Set;

/**
 * Counts of a strict comparison, and the measures that follow from them. A ratio of nothing is 0.
 */
public record Score(long correct, long predicted, long gold) {
  /** The score of no documents. */
  public static final Score ZERO = new Score(0, 0, 0);

  /** Compares two sets of one document. */
  public static <T> Score of(Set<T> predicted, Set<T> gold) {
    return new Score(
        predicted.stream().filter(gold::contains).count(), predicted.size(), gold.size());
  }

  /** The counts of both. */
  public Score plus(Score other) {
    return new Score(correct + other.correct, predicted + other.predicted, gold + other.gold);
  }

  /** The share of the predictions that are right, from 0 to 1. */
  public double precision() {
    return ratio(correct, predicted);
  }

  /** The share of the gold annotations that were found, from 0 to 1. */
  public double recall() {
    return ratio(correct, gold);
  }

  /** The harmonic mean of precision and recall. */
  public double f1() {
    return ratio(2 * correct, predicted + gold);
  }

  private static double ratio(long part, long whole) {
    return whole == 0 ? 0 : (double) part / whole;
  }
}

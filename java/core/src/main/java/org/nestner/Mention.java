package org.nestner;

import java.util.Optional;

/**
 * A labelled stretch of the input. Immutable, and equal to another with the same values. Methods
 * may be added, so do not implement it.
 */
public interface Mention {
  /** The first UTF-16 unit of the mention, or its first word if the input was a list of words. */
  int start();

  /** The position just after the mention, in the same unit as {@link #start}. */
  int end();

  /** One of {@link Recognizer#labels}. */
  String label();

  /** The part of the input that the mention covers. */
  String text();

  /**
   * The confidence, from 0 to 1: the mean over the mention's words of the probability of its label.
   * If both taggers found it, the higher of the two.
   */
  float score();

  /**
   * The pass that first found it, counted from 1. That is the outside-in tagger's pass, unless only
   * the inside-out tagger found it or the policy is {@link Policy#INSIDE_OUT}.
   */
  int pass();

  /**
   * The id, or else the pattern, of the rule that found it. Such a mention has a score of 1 and
   * pass 0. Empty for a model's mention.
   */
  default Optional<String> rule() {
    return Optional.empty();
  }

  /** The shortest earlier mention of the same result that contains this one. */
  Optional<Mention> parent();
}

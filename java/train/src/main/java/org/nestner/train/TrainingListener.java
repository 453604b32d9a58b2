package org.nestner.train;

/**
 * Hears how a training is going. Calls come from the training's threads, one at a time. An
 * exception from a listener ends the training.
 */
@FunctionalInterface
public interface TrainingListener {
  /** A line of news, such as an epoch's scores. The wording is for people and may change. */
  void message(String line);

  /** Called after each step. The total grows as taggers start, and a training may end before it. */
  default void progress(long steps, long totalSteps) {}
}

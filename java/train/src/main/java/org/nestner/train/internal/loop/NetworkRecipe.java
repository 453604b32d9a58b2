package org.nestner.train.internal.loop;

/** The section of a recipe that belongs to one architecture, read and checked. */
public interface NetworkRecipe {
  /** Whether the network has pretrained layers, and so needs fewer epochs. */
  default boolean isPretrained() {
    return false;
  }

  /** Reads whatever is pretrained, and refuses bad settings before anything is written. */
  Training training(TrainingContext context);
}

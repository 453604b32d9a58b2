package org.nestner.cli.internal;

import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Trains a model. Found by {@link java.util.ServiceLoader} when the trainer is on the class path.
 */
public interface TrainingService {
  /** Reports lines of news, and after each step the steps done and planned. */
  void train(TrainCommand flags, Consumer<String> lines, BiConsumer<Long, Long> progress);
}

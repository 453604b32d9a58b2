package org.nestner.internal.training;

import java.io.PrintStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Trains a model. Found by {@link java.util.ServiceLoader} when the trainer is on the class path.
 */
public interface TrainingService {
  /**
   * What to train.
   *
   * @param recipe a recipe file, or null for the default
   * @param epochs overrides the recipe, unless null
   * @param seed overrides the recipe, unless null
   * @param resume whether to go on from the checkpoint beside {@code out}
   */
  record Request(
      Path train,
      Path dev,
      Path out,
      @Nullable Path recipe,
      @Nullable Integer epochs,
      @Nullable Integer seed,
      boolean resume) {}

  /** Trains and writes a model folder, reporting to {@code log}, with a progress bar if asked. */
  void train(Request request, PrintStream log, boolean progressBar);
}

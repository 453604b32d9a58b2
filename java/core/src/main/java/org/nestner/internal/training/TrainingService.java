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
   * @param network overrides the recipe
   * @param corpusOptions how to read {@code train} and {@code dev}, or null for the defaults
   */
  record Request(
      Path train,
      Path dev,
      Path out,
      @Nullable Path recipe,
      @Nullable Integer epochs,
      @Nullable Integer seed,
      boolean resume,
      NetworkChoice network,
      @Nullable CorpusOptions corpusOptions) {

    /** Trains the network that the recipe describes. */
    public Request(
        Path train,
        Path dev,
        Path out,
        @Nullable Path recipe,
        @Nullable Integer epochs,
        @Nullable Integer seed,
        boolean resume) {
      this(train, dev, out, recipe, epochs, seed, resume, NetworkChoice.NONE, null);
    }
  }

  /** The corpus module's reading options, which this module passes on without knowing them. */
  interface CorpusOptions {}

  /** The networks that can be trained. */
  enum Kind {
    BILSTM,
    COMPACT,
    TRANSFORMER
  }

  /**
   * What the command line says of the network. Whatever is null is left to the recipe.
   *
   * @param encoder a folder or a hub id
   */
  record NetworkChoice(@Nullable Kind kind, @Nullable String encoder, @Nullable Order order) {
    public static final NetworkChoice NONE = new NetworkChoice(null, null, null);
  }

  /** Trains and writes a model folder, reporting to {@code log}, with a progress bar if asked. */
  void train(Request request, PrintStream log, boolean progressBar);
}

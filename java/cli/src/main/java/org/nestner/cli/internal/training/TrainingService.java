package org.nestner.cli.internal.training;

import java.io.PrintStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.ReadOptions;

/**
 * Trains a model. Found by {@link java.util.ServiceLoader} when the trainer is on the class path.
 */
public interface TrainingService {
  /** The values of {@code --architecture}. */
  enum ArchitectureName {
    BILSTM,
    COMPACT,
    TRANSFORMER
  }

  /** The values of {@code --order}. */
  enum OrderName {
    SHORT_TO_LARGE,
    LARGE_TO_SHORT,
    GREEDY
  }

  /** The flags of {@code train}. Those that are null were not given. */
  record Request(
      @Nullable Path train,
      @Nullable Path dev,
      ReadOptions reading,
      Path out,
      @Nullable Path recipe,
      @Nullable Integer epochs,
      @Nullable Integer seed,
      boolean resume,
      @Nullable ArchitectureName architecture,
      @Nullable String encoder,
      @Nullable OrderName order,
      @Nullable String from,
      boolean keepLabels,
      @Nullable Teaching teaching) {}

  /** {@code --teacher} and {@code --unlabelled}, with the options for reading that text. */
  record Teaching(String teacher, Path unlabelled, ReadOptions reading) {}

  /** Where a training reports. */
  interface Console {
    void line(String text);

    void progress(long steps, long totalSteps);

    /** Where a bar may be drawn, if anywhere. */
    @Nullable PrintStream terminal();
  }

  void train(Request request, Console console);
}

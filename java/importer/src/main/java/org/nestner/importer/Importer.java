package org.nestner.importer;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.model.ModelFolderWriter;

/**
 * Writes a model folder from a Flair tagger, a Hugging Face token classifier or a PyTorch state
 * dict. It needs no Python, and runs nothing that a checkpoint contains.
 *
 * <pre>{@code
 * Importer.of(Path.of("final-model.pt")).writeTo(Path.of("models/news"));
 * Importer.of("dslim/bert-base-NER").writeTo(Path.of("models/bert"));
 * }</pre>
 *
 * <p>An importer is immutable, so any number of threads may use it.
 */
public final class Importer {
  private final Function<@Nullable PrintStream, Source> source;
  private final boolean overwrite;
  private final @Nullable PrintStream progress;

  private Importer(
      Function<@Nullable PrintStream, Source> source,
      boolean overwrite,
      @Nullable PrintStream progress) {
    this.source = source;
    this.overwrite = overwrite;
    this.progress = progress;
  }

  /** Imports a file or a folder. */
  public static Importer of(Path source) {
    requireNonNull(source, "source");
    return new Importer(progress -> Source.at(source, progress), false, null);
  }

  /** Imports the file or folder of this name or, if there is none, the model with this hub id. */
  public static Importer of(String source) {
    requireNonNull(source, "source");
    return new Importer(progress -> Source.named(source, progress), false, null);
  }

  /**
   * A copy that may replace an existing model folder, which by default is an error. The old folder
   * stays until the new one is complete.
   */
  public Importer overwrite(boolean overwrite) {
    return new Importer(source, overwrite, progress);
  }

  /** A copy that draws a progress bar during downloads. By default nothing is printed. */
  public Importer progress(PrintStream terminal) {
    return new Importer(source, overwrite, requireNonNull(terminal, "terminal"));
  }

  /**
   * Writes the model folder, whole or not at all.
   *
   * @throws org.nestner.ModelException if the source is missing or damaged, or has a part that is
   *     not supported
   * @throws org.nestner.NestnerException if the folder is in the way or cannot be written
   */
  public void writeTo(Path folder) {
    if (overwrite) {
      ModelFolderWriter.requireReplaceable(folder);
    } else {
      ModelFolderWriter.requireVacant(folder);
    }
    try (Source opened = source.apply(progress)) {
      opened.requireOutside(folder);
      ModelFolderWriter writer = new ModelFolderWriter();
      ObjectNode config = opened.copyTo(writer);
      if (overwrite) {
        writer.replace(folder, config);
      } else {
        writer.write(folder, config);
      }
    }
  }
}

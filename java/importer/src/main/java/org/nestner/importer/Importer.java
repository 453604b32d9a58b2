package org.nestner.importer;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.Precision;
import org.nestner.internal.Names;
import org.nestner.internal.model.ModelFolderWriter;

/**
 * Writes a model folder from a Flair tagger, a Hugging Face token classifier, a GLiNER model or a
 * PyTorch state dict. It needs no Python, and runs nothing that a checkpoint contains.
 *
 * <pre>{@code
 * Importer.of(Path.of("final-model.pt")).writeTo(Path.of("models/news"));
 * Importer.of("dslim/bert-base-NER").writeTo(Path.of("models/bert"));
 * }</pre>
 *
 * <p>An importer is immutable, so any number of threads may use it.
 */
public final class Importer {
  /** The matrices that are small, and whose rounding would reach the tags undamped. */
  private static final Pattern EXACT =
      Pattern.compile(
          "(^|\\.)(crf|classifier|head)\\.|(^|\\d\\.)output\\.weight|char_conv|(position|token_type|tag|rel)_embeddings");

  private final BiFunction<@Nullable String, @Nullable PrintStream, Source> source;
  private final boolean overwrite;
  private final @Nullable PrintStream progress;
  private final @Nullable String revision;
  private final Precision storage;

  private Importer(
      BiFunction<@Nullable String, @Nullable PrintStream, Source> source,
      boolean overwrite,
      @Nullable PrintStream progress,
      @Nullable String revision,
      Precision storage) {
    this.revision = revision;
    this.storage = storage;
    this.source = source;
    this.overwrite = overwrite;
    this.progress = progress;
  }

  /** Imports a file or a folder. */
  public static Importer of(Path source) {
    requireNonNull(source, "source");
    return new Importer(
        (revision, progress) -> Source.at(source, revision, progress),
        false,
        null,
        null,
        Precision.FP32);
  }

  /** Imports the file or folder of this name or, if there is none, the model with this hub id. */
  public static Importer of(String source) {
    requireNonNull(source, "source");
    return new Importer(
        (revision, progress) -> Source.named(source, revision, progress),
        false,
        null,
        null,
        Precision.FP32);
  }

  /**
   * A copy that may replace an existing model folder, which by default is an error. The old folder
   * stays until the new one is complete.
   */
  public Importer overwrite(boolean overwrite) {
    return new Importer(source, overwrite, progress, revision, storage);
  }

  /** A copy that draws a progress bar during downloads. By default nothing is printed. */
  public Importer progress(PrintStream terminal) {
    return new Importer(source, overwrite, requireNonNull(terminal, "terminal"), revision, storage);
  }

  /** A copy that takes this branch, tag or commit of a model on the hub. The default is main. */
  public Importer revision(String revision) {
    return new Importer(source, overwrite, progress, requireNonNull(revision, "revision"), storage);
  }

  /**
   * A copy that stores the large matrices in this number format. The default, {@code FP32}, keeps
   * every value as it is. A model that is stored in {@code INT8} also runs in it by default.
   */
  public Importer storage(Precision storage) {
    return new Importer(source, overwrite, progress, revision, requireNonNull(storage, "storage"));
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
    try (Source opened = source.apply(revision, progress)) {
      opened.requireOutside(folder);
      ModelFolderWriter writer = new ModelFolderWriter();
      ObjectNode config = opened.copyTo(writer);
      if (storage != Precision.FP32) {
        writer.weights().storeAs(EXACT.asPredicate().negate(), storage);
      }
      if (storage == Precision.INT8) {
        config.put("precision", Names.of(storage));
      }
      if (overwrite) {
        writer.replace(folder, config);
      } else {
        writer.write(folder, config);
      }
    }
  }
}

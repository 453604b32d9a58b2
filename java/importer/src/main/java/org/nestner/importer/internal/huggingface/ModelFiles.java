package org.nestner.importer.internal.huggingface;

import java.io.File;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.nestner.ModelException;
import org.nestner.importer.internal.Failure;

/** The files of one model, in a folder or on the hub. */
public interface ModelFiles {
  /** The file, fetched if need be, or nothing if the model does not have it. */
  Optional<Path> find(String name);

  /** The exception for a model that lacks something, such as {@code "config.json"}. */
  ModelException lacks(String what);

  /** The files of a subfolder, such as {@code "labels_tokenizer/"}. */
  default ModelFiles under(String folder) {
    ModelFiles all = this;
    return new ModelFiles() {
      @Override
      public Optional<Path> find(String name) {
        return all.find(folder + name);
      }

      @Override
      public ModelException lacks(String what) {
        return all.lacks(what + " in " + folder);
      }
    };
  }

  /**
   * A folder if there is one of that name, and otherwise a hub id.
   *
   * @param progress where to draw a bar during downloads, or null
   */
  static ModelFiles of(String source, @Nullable PrintStream progress) {
    if (new File(source).isDirectory()) {
      return in(Path.of(source));
    }
    boolean exists = new File(source).exists();
    if (exists || !HubRepository.isId(source)) {
      String problem = exists ? "it is not a folder" : "there is no such folder";
      throw new ModelException("Cannot read " + source + ": " + problem + ".");
    }
    return HubRepository.of(source, null, progress);
  }

  static ModelFiles in(Path folder) {
    return new ModelFiles() {
      @Override
      public Optional<Path> find(String name) {
        return Optional.of(folder.resolve(name)).filter(Files::isRegularFile);
      }

      @Override
      public ModelException lacks(String what) {
        return new Failure(folder).apply("it has no " + what);
      }
    };
  }
}

package org.nestner.bench;

import java.nio.file.Path;
import org.nestner.Recognizer;
import org.nestner.internal.model.ModelFolder;

/** Opens the models that a benchmark is told to run. */
public final class Models {
  private Models() {}

  /** Takes a bundled model's name, or a folder. */
  public static Recognizer.Builder builder(String model) {
    return ModelFolder.meansBundled(model)
        ? Recognizer.builder(model)
        : Recognizer.builder(Path.of(model));
  }
}

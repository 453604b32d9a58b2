package org.nestner.cli.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.nestner.ModelException;
import org.nestner.Recognizer;
import org.nestner.internal.model.BundledModel;
import org.nestner.internal.model.ModelFolder;
import picocli.CommandLine.Option;

/** {@code --model}: a folder if one of that name holds a model, and otherwise a bundled name. */
final class ModelOption {
  private static final String DEFAULT = "genia";

  @Option(
      names = "--model",
      paramLabel = "NAME|DIR",
      description = "english, genia, germeval or a model folder. Default: " + DEFAULT + ".")
  private @Nullable String model;

  String name() {
    return model != null ? model : DEFAULT;
  }

  /** For a user who named no model, and who may wonder why Japan is a protein. */
  Optional<String> hint() {
    BundledModel used = BundledModel.GENIA;
    return model != null
        ? Optional.empty()
        : Optional.of(
            "nestner: the model was %s. The others for --model are %s."
                .formatted(used.description(), BundledModel.describe(other -> other != used)));
  }

  Recognizer.Builder builder() {
    return isBundled() ? Recognizer.builder(name()) : Recognizer.builder(folder());
  }

  ModelFolder open() {
    return isBundled() ? ModelFolder.bundled(name()) : ModelFolder.open(folder());
  }

  private boolean isBundled() {
    return model == null || ModelFolder.meansBundled(model);
  }

  private Path folder() {
    Path folder = Path.of(name());
    if (!Files.exists(folder)) {
      throw new ModelException(
          "The model \"%s\" is neither a folder nor a bundled model. The bundled models are %s."
              .formatted(name(), BundledModel.describe(any -> true)));
    }
    return folder;
  }
}

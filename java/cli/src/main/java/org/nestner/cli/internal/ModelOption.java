package org.nestner.cli.internal;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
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
      description =
          "english, biomedical, genia, germeval, a model folder, or none for rules alone. Default: "
              + DEFAULT
              + ".")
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

  boolean isNone() {
    return ModelFolder.meansNone(name());
  }

  Recognizer.Builder builder() {
    return isBundled()
        ? Recognizer.builder(name())
        : Recognizer.builder(ModelFolder.existing(name()));
  }

  ModelFolder open() {
    return isBundled() ? ModelFolder.bundled(name()) : ModelFolder.named(name());
  }

  private boolean isBundled() {
    return model == null || ModelFolder.meansBundled(model);
  }
}

package org.nestner.train.internal.embed;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.nestner.internal.json.JsonObject;
import org.nestner.train.internal.data.TrainingData;

/** One entry of a recipe's {@code embedders}. */
public interface EmbedderRecipe {
  /** Reads an entry; relative paths in it start from {@code folder}. */
  static EmbedderRecipe read(JsonObject json, Path folder) {
    String type = json.string("type");
    return switch (type) {
      case "words" -> TrainableWords.Settings.read(json, folder);
      case "characters" -> TrainableCharacters.Settings.read(json);
      case "vectors" -> FrozenVectors.read(json, folder);
      case "language-model" -> new FrozenLanguageModel(folder.resolve(json.string("file")));
      case "transformer" -> FrozenTransformer.read(json, folder);
      default ->
          throw json.invalid(
              "type",
              "is \"" + type + "\", not words, characters, vectors, language-model or transformer");
    };
  }

  /**
   * Builds vocabularies and reads whatever is pretrained.
   *
   * @param fileSuffix keeps this embedder's files apart from the others'
   */
  TrainableEmbedder build(TrainingData data, String fileSuffix, Consumer<String> log);
}

package org.nestner.train.internal.embed;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.nestner.importer.internal.part.ModelPart;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.Vocabulary;
import org.nestner.internal.network.embed.Casing;
import org.nestner.internal.network.embed.CharacterEmbedder;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.internal.network.embed.WordEmbedder;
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
      case "elmo" -> FrozenElmo.read(json, folder);
      case "transformer" -> FrozenTransformer.read(json, folder);
      default ->
          throw json.invalid(
              "type",
              "is \""
                  + type
                  + "\", not words, characters, vectors, language-model, elmo or transformer");
    };
  }

  /** A model's trained embedder, whose vocabulary grows by what is new in the data. */
  static EmbedderRecipe continuing(EmbedderConfig config, Vocabulary known) {
    if (config instanceof CharacterEmbedder.Config characters) {
      return (data, suffix, log) -> new TrainableCharacters(characters, known.entries(), data);
    }
    WordEmbedder.Config words = (WordEmbedder.Config) config;
    TrainableWords.Settings settings =
        new TrainableWords.Settings(
            words.width(), TrainableWords.RARE_WORD_DROPOUT, null, false, Path.of(""));
    return (data, suffix, log) ->
        new TrainableWords(settings, known.entries(), data, words.vocabulary(), log);
  }

  /** A model's frozen embedder, with its tensors and files. */
  static EmbedderRecipe frozen(EmbedderConfig config, ModelPart weights, Casing casing) {
    return (data, suffix, log) -> new FrozenEmbedder(config, weights, casing);
  }

  /**
   * Builds vocabularies and reads whatever is pretrained.
   *
   * @param fileSuffix keeps this embedder's files apart from the others'
   */
  TrainableEmbedder build(TrainingData data, String fileSuffix, Consumer<String> log);
}

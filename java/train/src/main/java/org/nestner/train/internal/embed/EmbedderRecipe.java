package org.nestner.train.internal.embed;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.importer.internal.part.ModelPart;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.embed.Casing;
import org.nestner.internal.network.embed.CharacterEmbedder;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.internal.network.embed.EmbedderStack;
import org.nestner.internal.network.embed.SpellingConfig;
import org.nestner.internal.network.embed.VectorsConfig;
import org.nestner.internal.network.embed.WordEmbedder;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.start.StoredModel;

/** One entry of a recipe's {@code embedders}. */
public interface EmbedderRecipe {
  /** A network's embedders: those of the model that it starts from, or else its recipe's. */
  static List<EmbedderRecipe> readAll(JsonObject network, Path folder, @Nullable StoredModel from) {
    if (from != null) {
      List<EmbedderConfig> configs = EmbedderConfig.readAll(from.network());
      return IntStream.range(0, configs.size())
          .mapToObj(i -> inherited(from, configs.get(i), EmbedderStack.tensorPrefix(i)))
          .toList();
    }
    List<JsonObject> entries = network.objects("embedders");
    if (entries.isEmpty()) {
      throw network.invalid("embedders", "must not be empty");
    }
    return entries.stream().map(entry -> read(entry, folder)).toList();
  }

  /** Reads an entry; relative paths in it start from {@code folder}. */
  static EmbedderRecipe read(JsonObject json, Path folder) {
    String type = json.string("type");
    return switch (type) {
      case "words" -> TrainableWords.Settings.read(json, folder);
      case "characters" -> TrainableCharacters.Settings.read(json);
      case "spelling" -> spelling(SpellingConfig.read(json));
      case "projected-vectors" -> new ProjectedVectors.Settings(json, folder);
      case "vectors" -> FrozenVectors.read(json, folder, false);
      case "language-model" -> new FrozenLanguageModel(folder.resolve(json.string("file")));
      case "elmo" -> FrozenElmo.read(json, folder);
      case "transformer" -> FrozenTransformer.read(json, folder);
      default ->
          throw json.invalid(
              "type",
              "is \""
                  + type
                  + "\", not words, characters, spelling, vectors, projected-vectors,"
                  + " language-model, elmo or transformer");
    };
  }

  private static EmbedderRecipe spelling(SpellingConfig config) {
    return (data, suffix, log) -> new TrainableSpelling(config);
  }

  /** A trained embedder's vocabulary grows by what is new in the data; a frozen one is copied. */
  private static EmbedderRecipe inherited(StoredModel model, EmbedderConfig config, String prefix) {
    if (config instanceof SpellingConfig hashed) {
      return spelling(hashed);
    }
    if (config instanceof CharacterEmbedder.Config characters) {
      List<String> known = model.vocabulary(characters.vocabulary()).entries();
      return (data, suffix, log) -> new TrainableCharacters(characters, known, data);
    }
    if (config instanceof WordEmbedder.Config words) {
      List<String> known = model.vocabulary(words.vocabulary()).entries();
      TrainableWords.Settings settings =
          new TrainableWords.Settings(
              words.width(), TrainableWords.RARE_WORD_DROPOUT, null, false, Path.of(""));
      return (data, suffix, log) ->
          new TrainableWords(settings, known, data, words.vocabulary(), log);
    }
    ModelPart part = new ModelPart();
    for (Map.Entry<String, StoredModel.Stored> tensor : model.tensors().entrySet()) {
      if (tensor.getKey().startsWith(prefix)) {
        String name = tensor.getKey().substring(prefix.length());
        part.values(name, tensor.getValue().shape(), tensor.getValue().matrix().values());
      }
    }
    Stream.of("vocabulary", "tokenizer")
        .flatMap(key -> config.toJson().findValuesAsText(key).stream())
        .filter(model.files()::containsKey)
        .forEach(file -> part.file(file, requireNonNull(model.files().get(file))));
    Casing casing =
        config instanceof VectorsConfig vectors
            ? vectors.casing(model.vocabulary(vectors.vocabulary()))
            : Casing.AS_WRITTEN;
    return (data, suffix, log) -> new FrozenEmbedder(config, part, casing);
  }

  /**
   * Builds vocabularies and reads whatever is pretrained.
   *
   * @param fileSuffix keeps this embedder's files apart from the others'
   */
  TrainableEmbedder build(TrainingData data, String fileSuffix, Consumer<String> log);
}

package org.nestner.internal.network.embed;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.LayerLoader;

/** One entry of a network's {@code embedders}. */
public interface EmbedderConfig {
  /** The most embedders in one network, which keeps their total width in an int. */
  int MOST_EMBEDDERS = 64;

  /** Reads the {@code embedders} of a network. */
  static List<EmbedderConfig> readAll(JsonObject network) {
    List<JsonObject> entries = network.objects("embedders");
    if (entries.isEmpty() || entries.size() > MOST_EMBEDDERS) {
      throw network.invalid("embedders", "must have from 1 to " + MOST_EMBEDDERS + " entries");
    }
    return entries.stream().map(EmbedderConfig::read).toList();
  }

  static EmbedderConfig read(JsonObject json) {
    String type = json.string("type");
    return switch (type) {
      case WordEmbedder.TYPE -> WordEmbedder.Config.read(json);
      case CharacterEmbedder.TYPE -> CharacterEmbedder.Config.read(json);
      case SpellingConfig.TYPE -> SpellingConfig.read(json);
      case VectorsConfig.TYPE -> VectorsConfig.read(json);
      case LanguageModelConfig.TYPE -> LanguageModelConfig.read(json);
      case TransformerEmbedder.TYPE -> TransformerEmbedder.Config.read(json);
      case ElmoConfig.TYPE -> ElmoConfig.read(json);
      case FencedEmbedder.TYPE -> FencedEmbedder.Config.read(json);
      default ->
          throw json.invalid(
              "type",
              "is \""
                  + type
                  + "\", not words, characters, spelling, vectors, language-model, elmo or"
                  + " transformer");
    };
  }

  /** The length of the vectors. */
  int width();

  /** Whether each tagger trains its own copy. A frozen embedder is stored once, and run once. */
  default boolean isTrained() {
    return false;
  }

  ObjectNode toJson();

  Embedder load(LayerLoader layers);
}

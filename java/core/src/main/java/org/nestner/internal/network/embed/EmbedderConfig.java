package org.nestner.internal.network.embed;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.LayerLoader;

/** One entry of a network's {@code embedders}. */
public interface EmbedderConfig {
  static EmbedderConfig read(JsonObject json) {
    String type = json.string("type");
    return switch (type) {
      case WordEmbedder.TYPE -> WordEmbedder.Config.read(json);
      case CharacterEmbedder.TYPE -> CharacterEmbedder.Config.read(json);
      default -> throw json.invalid("type", "is \"" + type + "\", not words or characters");
    };
  }

  /** The length of the vectors. */
  int width();

  ObjectNode toJson();

  Embedder load(LayerLoader layers);
}

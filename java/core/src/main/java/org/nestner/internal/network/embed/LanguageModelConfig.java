package org.nestner.internal.network.embed;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.NetworkConfig;

/**
 * A character language model, used as Akbik et al. (2018) use it.
 *
 * @param vocabulary names a file of the model folder
 * @param projection the width of the linear layer over the top states, or 0 for none
 * @param delimiter what the model reads before a sentence
 * @param afterSpace whether a word's state is the one after the space that follows it
 */
public record LanguageModelConfig(
    String vocabulary,
    int characterWidth,
    int hidden,
    int layers,
    int projection,
    boolean backward,
    String delimiter,
    boolean lowerCase,
    boolean afterSpace)
    implements EmbedderConfig {
  static final String TYPE = "language-model";

  private static final int LONGEST_DELIMITER = 256;

  static LanguageModelConfig read(JsonObject json) {
    String delimiter = json.string("delimiter");
    if (delimiter.length() > LONGEST_DELIMITER) {
      throw json.invalid("delimiter", "is longer than " + LONGEST_DELIMITER + " characters");
    }
    return new LanguageModelConfig(
        json.string("vocabulary"),
        json.integer("characterWidth", 1, NetworkConfig.LARGEST_SIZE),
        json.integer("hidden", 1, NetworkConfig.LARGEST_SIZE),
        json.integer("layers", 1, NetworkConfig.LARGEST_SIZE),
        json.integer("projection", 0, NetworkConfig.LARGEST_SIZE),
        json.bool("backward"),
        delimiter,
        json.bool("lowerCase"),
        json.bool("afterSpace"));
  }

  @Override
  public int width() {
    return projection > 0 ? projection : hidden;
  }

  @Override
  public ObjectNode toJson() {
    return Json.object()
        .put("type", TYPE)
        .put("vocabulary", vocabulary)
        .put("characterWidth", characterWidth)
        .put("hidden", hidden)
        .put("layers", layers)
        .put("projection", projection)
        .put("backward", backward)
        .put("delimiter", delimiter)
        .put("lowerCase", lowerCase)
        .put("afterSpace", afterSpace);
  }

  @Override
  public Embedder load(LayerLoader loader) {
    return new LanguageModelEmbedder(this, loader);
  }
}

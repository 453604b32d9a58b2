package org.nestner.train.internal.embed;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.nestner.NestnerException;
import org.nestner.importer.internal.huggingface.HuggingFaceImporter;
import org.nestner.importer.internal.part.ModelPart;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.embed.TransformerEmbedder;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.Pooling;
import org.nestner.train.internal.data.TrainingData;

/**
 * The recipe entry of a Hugging Face encoder that is not trained.
 *
 * @param source a folder or a hub id
 * @param layers the hidden states to take; negative ones count from the top
 */
record FrozenTransformer(String source, List<Integer> layers, boolean layerMean, Pooling pooling)
    implements EmbedderRecipe {
  static FrozenTransformer read(JsonObject json, Path folder) {
    String name = json.string("encoder");
    Path local = folder.resolve(name);
    return new FrozenTransformer(
        Files.exists(local) ? local.toString() : name,
        json.has("layers") ? layers(json) : List.of(-1),
        !json.has("layerMean") || json.bool("layerMean"),
        json.has("pooling") ? json.choice("pooling", Pooling.class) : Pooling.FIRST);
  }

  private static List<Integer> layers(JsonObject json) {
    JsonNode layers = json.raw("layers");
    if (!layers.isArray() || layers.isEmpty() || !layers.valueStream().allMatch(JsonNode::isInt)) {
      throw json.invalid("layers", "must be a list of whole numbers, such as [-1, -2]");
    }
    return layers.valueStream().map(JsonNode::intValue).toList();
  }

  @Override
  public TrainableEmbedder build(TrainingData data, String fileSuffix, Consumer<String> log) {
    log.accept("Reading the encoder " + source);
    ModelPart part = new ModelPart(fileSuffix);
    try (HuggingFaceImporter model = HuggingFaceImporter.open(source, null)) {
      EncoderConfig encoder = part.encoder(model.encoder());
      int depth = encoder.layers();
      if (layers.stream().anyMatch(layer -> layer > depth || layer < -depth - 1)) {
        throw new NestnerException(
            "The recipe asks for the layers %s, but %s has only %s."
                .formatted(layers, source, depth));
      }
      List<Integer> fromBottom = layers.stream().map(i -> Math.floorMod(i, depth + 1)).toList();
      return new FrozenEmbedder(
          new TransformerEmbedder.Config(encoder, fromBottom, layerMean, pooling), part);
    }
  }
}

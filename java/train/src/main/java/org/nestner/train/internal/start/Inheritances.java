package org.nestner.train.internal.start;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.IntStream;
import org.nestner.importer.internal.part.ModelPart;
import org.nestner.internal.Names;
import org.nestner.internal.network.NetworkConfig;
import org.nestner.internal.network.bilstm.BiLstmConfig;
import org.nestner.internal.network.bilstm.CompactConfig;
import org.nestner.internal.network.embed.Casing;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.internal.network.embed.EmbedderStack;
import org.nestner.internal.network.embed.VectorsConfig;
import org.nestner.internal.network.transformer.TransformerConfig;
import org.nestner.train.internal.embed.EmbedderRecipe;
import org.nestner.train.internal.recipe.Inheritance;
import org.nestner.train.internal.recipe.NetworkChoice;

/** What a recipe takes over from the model that it starts from. */
public final class Inheritances {
  private Inheritances() {}

  public static Inheritance of(StoredModel model) {
    NetworkConfig network = model.config().network();
    ObjectNode sizes = network.toJson();
    NetworkChoice.Kind kind =
        Names.parse(NetworkChoice.Kind.class, sizes.path("architecture").asText());
    sizes.remove(List.of("architecture", "embedders"));
    if (network instanceof TransformerConfig transformer) {
      sizes.put("encoder", model.name()).put("flat", transformer.feedback() == null);
    }
    List<EmbedderConfig> embedders =
        network instanceof CompactConfig compact
            ? compact.embedders()
            : network instanceof BiLstmConfig pair ? pair.embedders() : List.of();
    return new Inheritance(
        kind,
        sizes,
        IntStream.range(0, embedders.size())
            .mapToObj(i -> embedder(model, embedders.get(i), i))
            .toList(),
        model.storage(),
        model.config().precision());
  }

  private static EmbedderRecipe embedder(StoredModel model, EmbedderConfig config, int index) {
    if (config.isTrained()) {
      return EmbedderRecipe.continuing(
          config,
          requireNonNull(model.vocabularies().get(config.toJson().path("vocabulary").asText())));
    }
    ModelPart part = new ModelPart();
    String prefix = EmbedderStack.tensorPrefix(index);
    model
        .tensors()
        .forEach(
            (name, tensor) -> {
              if (name.startsWith(prefix)) {
                part.values(
                    name.substring(prefix.length()), tensor.shape(), tensor.matrix().values());
              }
            });
    model
        .files()
        .forEach(
            (name, content) -> {
              if (config.toJson().toString().contains('"' + name + '"')) {
                part.file(name, content);
              }
            });
    Casing casing =
        config instanceof VectorsConfig vectors
            ? vectors.casing(requireNonNull(model.vocabularies().get(vectors.vocabulary())))
            : Casing.AS_WRITTEN;
    return EmbedderRecipe.frozen(config, part, casing);
  }
}

package org.nestner.train.internal.recipe;

import java.nio.file.Path;
import java.util.List;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.nesting.Scheme;
import org.nestner.train.internal.embed.EmbedderRecipe;

/**
 * The sizes and the regularisation of a pair of BiLSTM taggers.
 *
 * @param stopSampleShare the share of the samples that teach stopping that each epoch keeps
 */
public record BiLstmRecipe(
    Scheme scheme,
    int hidden,
    int layers,
    List<EmbedderRecipe> embedders,
    double variationalDropout,
    double wordDropout,
    double stopSampleShare)
    implements NetworkRecipe {

  static BiLstmRecipe read(JsonObject json, Path folder, List<EmbedderRecipe> inherited) {
    List<EmbedderRecipe> embedders =
        !inherited.isEmpty()
            ? inherited
            : json.objects("embedders").stream()
                .map(item -> EmbedderRecipe.read(item, folder))
                .toList();
    if (embedders.isEmpty()) {
      throw json.invalid("embedders", "must not be empty");
    }
    return new BiLstmRecipe(
        json.choice("scheme", Scheme.class),
        json.integer("hidden", 1, 4096),
        json.integer("layers", 1, 16),
        embedders,
        json.number("variationalDropout", 0, 0.99),
        json.number("wordDropout", 0, 0.99),
        json.number("stopSampleShare", 0, 1));
  }
}

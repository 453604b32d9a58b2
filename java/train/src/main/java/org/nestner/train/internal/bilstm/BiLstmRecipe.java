package org.nestner.train.internal.bilstm;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.nesting.Scheme;
import org.nestner.train.internal.embed.EmbedderRecipe;
import org.nestner.train.internal.embed.ProjectedVectors;
import org.nestner.train.internal.loop.NetworkRecipe;
import org.nestner.train.internal.loop.Training;
import org.nestner.train.internal.loop.TrainingContext;
import org.nestner.train.internal.start.StoredModel;

/**
 * The sizes and the regularisation of a BiLSTM pair, or of a compact network.
 *
 * @param hidden like {@code layers}, of each of a pair's taggers or of a compact network's trunk
 * @param stopSampleShare the share of the passes that teach stopping that each epoch keeps
 * @param heads null for a pair
 */
public record BiLstmRecipe(
    Scheme scheme,
    int hidden,
    int layers,
    List<EmbedderRecipe> embedders,
    double variationalDropout,
    double wordDropout,
    double stopSampleShare,
    @Nullable Heads heads)
    implements NetworkRecipe {
  /** A compact network's heads, which read the trunk's states cut down to {@code summary}. */
  public record Heads(int summary, int hidden) {}

  public static BiLstmRecipe pair(JsonObject json, Path folder, @Nullable StoredModel from) {
    return read(json, EmbedderRecipe.readAll(json, folder, from), null);
  }

  public static BiLstmRecipe compact(JsonObject json, Path folder, @Nullable StoredModel from) {
    Heads heads = new Heads(json.integer("summary", 1, 4096), json.integer("headHidden", 1, 4096));
    return read(json, EmbedderRecipe.readAll(json, folder, from), heads);
  }

  @Override
  public Training training(TrainingContext context) {
    return new BiLstmTraining(this, context);
  }

  private static BiLstmRecipe read(
      JsonObject json, List<EmbedderRecipe> embedders, @Nullable Heads heads) {
    if (heads == null && embedders.stream().anyMatch(ProjectedVectors.Settings.class::isInstance)) {
      throw json.invalid(
          "embedders",
          "has projected-vectors, whose one table the two taggers of a pair cannot both train");
    }
    return new BiLstmRecipe(
        json.choice("scheme", Scheme.class),
        json.integer("hidden", 1, 4096),
        json.integer("layers", 1, 16),
        embedders,
        json.number("variationalDropout", 0, 0.99),
        json.number("wordDropout", 0, 0.99),
        json.number("stopSampleShare", 0, 1),
        heads);
  }
}

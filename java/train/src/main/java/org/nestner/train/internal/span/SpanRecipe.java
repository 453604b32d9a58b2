package org.nestner.train.internal.span;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.json.JsonObject;
import org.nestner.train.internal.embed.EmbedderRecipe;
import org.nestner.train.internal.loop.NetworkRecipe;
import org.nestner.train.internal.loop.Training;
import org.nestner.train.internal.loop.TrainingContext;
import org.nestner.train.internal.start.StoredModel;

/** The sizes and the regularisation of a span network. */
public record SpanRecipe(
    int hidden,
    int layers,
    int spanHidden,
    List<EmbedderRecipe> embedders,
    double variationalDropout,
    double wordDropout)
    implements NetworkRecipe {
  public static SpanRecipe read(JsonObject json, Path folder, @Nullable StoredModel from) {
    return new SpanRecipe(
        json.integer("hidden", 1, 4096),
        json.integer("layers", 1, 16),
        json.integer("spanHidden", 1, 4096),
        EmbedderRecipe.readAll(json, folder, from),
        json.number("variationalDropout", 0, 0.99),
        json.number("wordDropout", 0, 0.99));
  }

  @Override
  public Training training(TrainingContext context) {
    return new SpanTraining(this, context);
  }
}

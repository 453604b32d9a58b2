package org.nestner.train.internal.recipe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.nestner.internal.json.Json;
import org.nestner.train.internal.data.TrainingData;

/**
 * Fits a schedule to the size of the data. The default recipes suit tens of thousands of sentences;
 * on a few hundred, their epochs would be over before the warm-up is.
 */
final class Schedules {
  /** Divided by the root of the number of sentences, these give the epochs. */
  private static final int EPOCHS_FROM_NOTHING = 520;

  private static final int EPOCHS_FROM_PRETRAINED = 400;

  private static final int SMALLEST_BATCH = 4;

  /**
   * With fewer dev mentions, the best score is more often luck than the best epoch or threshold.
   */
  private static final int MENTIONS_TO_CHOOSE_BY = 300;

  private Schedules() {}

  /** The changes to the default recipe, which suit any epochs and batch that the user states. */
  static ObjectNode fit(Recipe.Source recipe, TrainingData data, boolean isPretrained) {
    ObjectNode fitted = Json.object();
    double root = Math.sqrt(data.train().size());
    int suitable =
        (int) Math.round((isPretrained ? EPOCHS_FROM_PRETRAINED : EPOCHS_FROM_NOTHING) / root);
    if (suitable <= recipe.defaults().path("epochs").asInt()) {
      return fitted;
    }
    JsonNode usual = recipe.defaults().path("optimizer");
    int epochs = recipe.stated().path("epochs").asInt(suitable);
    int batch = Math.min(usual.path("batch").asInt(), Math.max(SMALLEST_BATCH, (int) (root / 2)));
    int steps =
        Math.max(
            1, epochs * data.train().size() / recipe.stated().at("/optimizer/batch").asInt(batch));
    boolean canChoose =
        data.dev().stream().mapToInt(each -> each.mentions().size()).sum() >= MENTIONS_TO_CHOOSE_BY;
    fitted
        .put("epochs", epochs)
        .putObject("optimizer")
        .put("batch", batch)
        .put("warmUpSteps", Math.min(usual.path("warmUpSteps").asInt(), steps / 20))
        .put("average", Math.min(usual.path("average").asDouble(), Math.max(0, 1 - 10.0 / steps)))
        .put("patience", Math.max(usual.path("patience").asInt(), epochs / 4))
        .put("fewestEpochs", canChoose ? Math.max(1, epochs / 2) : epochs);
    fitted.putObject("export").put("fitThresholds", canChoose);
    return fitted;
  }
}

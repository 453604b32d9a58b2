package org.nestner.train.internal.recipe;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Set;
import org.nestner.internal.json.Json;
import org.nestner.train.internal.data.TrainingData;

/**
 * Fits a schedule to the size of the data. The default recipes suit tens of thousands of sentences;
 * on a few hundred, their epochs would be over before the warm-up is.
 */
final class Schedules {
  /** The settings that follow the data, unless they are stated. */
  static final List<String> OPTIMIZER_KEYS =
      List.of("batch", "warmUpSteps", "average", "patience", "fewestEpochs");

  /** Divided by the root of the number of sentences, these give the epochs. */
  private static final int EPOCHS_FROM_NOTHING = 520;

  private static final int EPOCHS_FROM_PRETRAINED = 400;

  private static final int SMALLEST_BATCH = 4;

  /**
   * With fewer dev mentions, the best score is more often luck than the best epoch or threshold.
   */
  private static final int MENTIONS_TO_CHOOSE_BY = 300;

  private Schedules() {}

  /** Changes the epochs of a whole recipe, and those of the optimiser's settings that are open. */
  static void fit(ObjectNode recipe, Set<String> open, TrainingData data, boolean isPretrained) {
    double root = Math.sqrt(data.train().size());
    int epochs =
        (int) Math.round((isPretrained ? EPOCHS_FROM_PRETRAINED : EPOCHS_FROM_NOTHING) / root);
    if (epochs <= recipe.path("epochs").asInt()) {
      return;
    }
    recipe.put("epochs", epochs);
    ObjectNode optimizer = recipe.withObjectProperty("optimizer");
    int usualBatch = optimizer.path("batch").asInt();
    int batch =
        open.contains("batch")
            ? Math.min(usualBatch, Math.max(SMALLEST_BATCH, (int) (root / 2)))
            : usualBatch;
    int steps = Math.max(1, epochs * data.train().size() / batch);
    int devMentions = data.dev().stream().mapToInt(example -> example.mentions().size()).sum();
    ObjectNode fitted =
        Json.object()
            .put("batch", batch)
            .put("warmUpSteps", Math.min(optimizer.path("warmUpSteps").asInt(), steps / 20))
            .put(
                "average",
                Math.min(optimizer.path("average").asDouble(), Math.max(0, 1 - 10.0 / steps)))
            .put("patience", Math.max(optimizer.path("patience").asInt(), epochs / 4))
            .put("fewestEpochs", devMentions < MENTIONS_TO_CHOOSE_BY ? epochs : epochs / 2);
    optimizer.setAll(fitted.retain(open));
    recipe
        .withObjectProperty("export")
        .putIfAbsent("fitThresholds", BooleanNode.valueOf(devMentions >= MENTIONS_TO_CHOOSE_BY));
  }
}

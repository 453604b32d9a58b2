package org.nestner.train.internal.start;

import java.util.List;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.train.internal.data.DataReport;
import org.nestner.train.internal.data.TrainingData;

/**
 * Keeps a model's labels by keeping the model. Further training on a few hundred sentences would
 * make a network forget much of them, whatever those sentences were made to mark.
 */
public final class KeptModel {
  private KeptModel() {}

  /** Hands the writer the model's files, and returns the labels that the data does not teach. */
  public static List<String> addTo(ModelFolderWriter writer, StoredModel model, TrainingData data) {
    List<String> labels =
        model.config().allLabels().stream()
            .filter(label -> !DataReport.isLearnable(data, label))
            .toList();
    if (!labels.isEmpty()) {
      try (ModelFolder folder = ModelFolder.named(model.name())) {
        innermostWith(labels, folder).keepIn(writer);
      }
    }
    return labels;
  }

  /** A model that is tuned again and again on the same labels gains no network by that. */
  private static ModelFolder innermostWith(List<String> labels, ModelFolder folder) {
    ModelConfig config = ModelConfig.read(folder.config());
    return config.keptLabels().containsAll(labels) ? innermostWith(labels, folder.kept()) : folder;
  }
}

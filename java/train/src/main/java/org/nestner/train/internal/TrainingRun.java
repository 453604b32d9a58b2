package org.nestner.train.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.json.Json;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.text.Splitter;
import org.nestner.train.internal.bilstm.BiLstmTraining;
import org.nestner.train.internal.bilstm.CompactTraining;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.loop.CheckpointFolder;
import org.nestner.train.internal.loop.Report;
import org.nestner.train.internal.loop.Training;
import org.nestner.train.internal.recipe.CompactRecipe;
import org.nestner.train.internal.recipe.Recipe;
import org.nestner.train.internal.recipe.TransformerRecipe;
import org.nestner.train.internal.torch.Torch;
import org.nestner.train.internal.transformer.TransformerTraining;

/** Runs a training from its data to its model folder. */
public final class TrainingRun {
  private TrainingRun() {}

  /** Draws a bar on {@code terminal}, unless null, while an encoder is downloaded. */
  public static void run(
      Recipe recipe,
      Supplier<TrainingData> reading,
      Path out,
      boolean resume,
      Report report,
      @Nullable PrintStream terminal) {
    ModelFolderWriter.requireVacant(out);
    TrainingData data = reading.get();
    Training training = architecture(recipe, data, report, terminal);
    String fingerprint =
        recipe.fingerprint() + " " + data.fingerprint() + training.startingPoint().orElse("");
    try (CheckpointFolder checkpoints = CheckpointFolder.open(out, fingerprint, resume)) {
      Torch.load();
      ModelFolderWriter writer = new ModelFolderWriter();
      Training.Trained trained = training.train(checkpoints, writer);
      ModelConfig config =
          new ModelConfig(
              data.labels(),
              Splitter.STANDARD,
              recipe.export().precision(),
              trained.network(),
              trained.policies(),
              provenance(recipe, data, trained.facts()));
      writer.write(out, config.toJson());
      if (!recipe.export().keepCheckpoint()) {
        checkpoints.delete();
      }
    }
    report.line("Wrote " + out);
  }

  private static Training architecture(
      Recipe recipe, TrainingData data, Report report, @Nullable PrintStream terminal) {
    if (recipe.network() instanceof CompactRecipe sizes) {
      return new CompactTraining(recipe, sizes, data, report);
    }
    return recipe.network() instanceof TransformerRecipe
        ? new TransformerTraining(recipe, data, report, terminal)
        : new BiLstmTraining(recipe, data, report);
  }

  private static ObjectNode provenance(Recipe recipe, TrainingData data, ObjectNode facts) {
    ObjectNode provenance =
        Json.object()
            .put("source", "nestner train")
            .put("trainSentences", data.train().size())
            .put("devSentences", data.dev().size());
    provenance.setAll(facts);
    provenance.set("recipe", recipe.provenance());
    return provenance;
  }
}

package org.nestner.train.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintStream;
import java.lang.Character.UnicodeScript;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.json.Json;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.text.Scripts;
import org.nestner.internal.text.Splitter;
import org.nestner.train.internal.bilstm.BiLstmTraining;
import org.nestner.train.internal.bilstm.CompactTraining;
import org.nestner.train.internal.data.DataReport;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.loop.CheckpointFolder;
import org.nestner.train.internal.loop.Report;
import org.nestner.train.internal.loop.Training;
import org.nestner.train.internal.recipe.CompactRecipe;
import org.nestner.train.internal.recipe.Recipe;
import org.nestner.train.internal.recipe.TransformerRecipe;
import org.nestner.train.internal.start.KeptModel;
import org.nestner.train.internal.start.StoredModel;
import org.nestner.train.internal.start.WarmStart;
import org.nestner.train.internal.torch.Torch;
import org.nestner.train.internal.transformer.TransformerTraining;

/**
 * Runs a training from its data to its model folder.
 *
 * @param from the model to start from, if any
 * @param terminal where to draw a bar while an encoder is downloaded, if anywhere
 */
public record TrainingRun(
    @Nullable StoredModel from,
    boolean keepLabels,
    boolean resume,
    Report report,
    @Nullable PrintStream terminal) {
  /** Below this dev F1, a model is of no use. */
  private static final double LEAST_USEFUL_F1 = 0.1;

  /** Returns the data that was read. */
  public TrainingData run(Recipe stated, Supplier<TrainingData> reading, Path out) {
    ModelFolderWriter.requireVacant(out);
    TrainingData data = reading.get();
    DataReport.of(data).forEach(report::preparing);
    ModelFolderWriter writer = new ModelFolderWriter();
    List<String> kept =
        from != null && keepLabels ? KeptModel.addTo(writer, from, data) : List.of();
    if (!kept.isEmpty()) {
      report.preparing("Keeping these labels as they are: " + String.join(", ", kept) + ".");
    }
    Recipe recipe = stated.fittedTo(data, from != null);
    Training training = architecture(recipe, data);
    String fingerprint =
        recipe.fingerprint()
            + " "
            + data.fingerprint()
            + training.startingPoint().orElse("")
            + (from == null ? "" : from.fingerprint());
    Training.Trained trained;
    try (CheckpointFolder checkpoints = CheckpointFolder.open(out, fingerprint, resume)) {
      Torch.load();
      trained =
          training.train(
              checkpoints,
              from == null ? Training.Preset.NONE : new WarmStart(from, data.labels()),
              writer);
      ModelConfig config =
          new ModelConfig(
              data.labels(),
              Splitter.STANDARD,
              recipe.export().precision(),
              trained.network(),
              trained.policies(),
              kept,
              scripts(data),
              OptionalDouble.empty(),
              provenance(recipe, data, trained.facts()));
      writer.write(out, config.toJson());
      if (!recipe.export().keepCheckpoint()) {
        checkpoints.delete();
      }
    }
    if (trained.devF1() < LEAST_USEFUL_F1) {
      report.line(learnedNothing(trained.devF1(), stated));
    }
    return data;
  }

  private Training architecture(Recipe recipe, TrainingData data) {
    if (recipe.network() instanceof CompactRecipe sizes) {
      return new CompactTraining(recipe, sizes, data, report);
    }
    return recipe.network() instanceof TransformerRecipe
        ? new TransformerTraining(recipe, data, report, terminal, from)
        : new BiLstmTraining(recipe, data, report);
  }

  private String learnedNothing(double devF1, Recipe stated) {
    return String.format(
            Locale.ROOT,
            "nestner: warning: the model learned next to nothing: its dev F1 is %.2f. ",
            100 * devF1)
        + (stated.open() == null
            ? "Try more epochs: without --epochs, and with \"epochs\": \"auto\" in a recipe, their"
                + " number follows the data. "
            : "")
        + (from == null ? "Try starting from a model, as with --from english. " : "")
        + "Check with convert --format pretty that the mentions are where they belong, and add more"
        + " sentences.";
  }

  private static Set<UnicodeScript> scripts(TrainingData data) {
    Scripts letters = new Scripts();
    data.train().forEach(example -> example.words().forEach(letters::add));
    return letters.learned();
  }

  private ObjectNode provenance(Recipe recipe, TrainingData data, ObjectNode facts) {
    ObjectNode provenance =
        Json.object()
            .put("source", "nestner train")
            .put("trainSentences", data.train().size())
            .put("devSentences", data.dev().size());
    if (from != null) {
      provenance.put("from", String.valueOf(Path.of(from.name()).getFileName()));
    }
    provenance.setAll(facts);
    provenance.set("recipe", recipe.provenance());
    return provenance;
  }
}

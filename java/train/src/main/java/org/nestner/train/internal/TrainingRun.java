package org.nestner.train.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintStream;
import java.lang.Character.UnicodeScript;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.text.Scripts;
import org.nestner.internal.text.Splitter;
import org.nestner.train.internal.bilstm.BiLstmRecipe;
import org.nestner.train.internal.data.DataReport;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.loop.CheckpointFolder;
import org.nestner.train.internal.loop.NetworkRecipe;
import org.nestner.train.internal.loop.Report;
import org.nestner.train.internal.loop.Training;
import org.nestner.train.internal.loop.TrainingContext;
import org.nestner.train.internal.recipe.Recipe;
import org.nestner.train.internal.span.SpanRecipe;
import org.nestner.train.internal.start.KeptModel;
import org.nestner.train.internal.start.StoredModel;
import org.nestner.train.internal.torch.Torch;
import org.nestner.train.internal.transformer.TransformerRecipe;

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
    NetworkRecipe network = network(stated, from);
    ModelFolderWriter.requireVacant(out);
    TrainingData data = reading.get();
    DataReport.of(data).forEach(report::preparing);
    ModelFolderWriter writer = new ModelFolderWriter();
    List<String> kept =
        from != null && keepLabels ? KeptModel.addTo(writer, from, data) : List.of();
    if (!kept.isEmpty()) {
      report.preparing(
          "%s stays in the model for these labels, unless you add --no-keep-labels: %s."
              .formatted(requireNonNull(from).name(), String.join(", ", kept)));
    }
    Recipe recipe = stated.fittedTo(data, from != null || network.isPretrained());
    Training training = network.training(new TrainingContext(recipe, data, report, from, terminal));
    String fingerprint =
        recipe.fingerprint()
            + " "
            + data.fingerprint()
            + training.fingerprint()
            + (from == null ? "" : from.fingerprint());
    Training.Trained trained;
    try (CheckpointFolder checkpoints = CheckpointFolder.open(out, fingerprint, resume)) {
      Torch.load();
      trained = training.train(checkpoints, writer);
      ModelConfig config =
          new ModelConfig(
              data.labels(),
              Splitter.STANDARD,
              recipe.export().precision(),
              trained.network(),
              trained.policies(),
              kept,
              scripts(data),
              recipe.export().propagation(),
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

  /** An architecture is named here, in its enum, and by its {@code default-NAME-recipe.json}. */
  public static NetworkRecipe network(Recipe recipe, @Nullable StoredModel from) {
    JsonObject json = recipe.network();
    NetworkRecipe network =
        switch (recipe.source().architecture()) {
          case BILSTM -> BiLstmRecipe.pair(json, recipe.folder(), from);
          case COMPACT -> BiLstmRecipe.compact(json, recipe.folder(), from);
          case SPAN -> SpanRecipe.read(json, recipe.folder(), from);
          case TRANSFORMER -> TransformerRecipe.read(json);
        };
    json.rejectUnknownKeys();
    return network;
  }

  private String learnedNothing(double devF1, Recipe stated) {
    return String.format(
            Locale.ROOT,
            "nestner: warning: the model learned next to nothing: its dev F1 is %.2f. ",
            100 * devF1)
        + (stated.source().stated().has("epochs")
            ? "Try leaving the number of epochs to the data. "
            : "")
        + (from == null ? "Try starting from a model, as with --from english. " : "")
        + "Check with convert --format pretty that the mentions are where they belong, and add more"
        + " sentences.";
  }

  private Set<UnicodeScript> scripts(TrainingData data) {
    Scripts letters = new Scripts();
    data.train().forEach(example -> example.words().forEach(letters::add));
    Set<UnicodeScript> scripts = new HashSet<>(letters.learned());
    scripts.addAll(from == null ? Set.of() : from.config().scripts());
    return scripts;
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

package org.nestner.train.internal.bilstm;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.function.Supplier;
import org.nestner.internal.json.Json;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.nesting.History;
import org.nestner.internal.nesting.Policies;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.embed.TrainableStack;
import org.nestner.train.internal.loop.CheckpointFolder;
import org.nestner.train.internal.loop.Training;
import org.nestner.train.internal.loop.TrainingContext;
import org.nestner.train.internal.loop.TrainingLoop;
import org.nestner.train.internal.loop.TrainingThreads;
import org.nestner.train.internal.policy.GradedCandidates;
import org.nestner.train.internal.policy.PolicyFitting;
import org.nestner.train.internal.recipe.Recipe;

/** Trains the taggers of both directions, then fits the policies that combine them. */
final class BiLstmTraining implements Training {
  /** The predictions are by direction, then by sentence. */
  private record Outcome(
      TrainingLoop.Result result, List<List<History>> onSample, List<List<History>> onDev) {}

  private final TrainingContext context;
  private final TrainableStack embedders;
  private final TrainingData data;
  private final TorchBiLstm network;
  private final List<BiLstmTask> tasks;
  private final List<Example> sample;

  BiLstmTraining(BiLstmRecipe recipe, TrainingContext context) {
    this.context = context;
    this.embedders =
        TrainableStack.build(recipe.embedders(), context.data(), context.report()::line);
    this.data = embedders.respell(context.data());
    this.network = new TorchBiLstm(recipe, embedders, data.labels().size());
    this.tasks =
        network.directionGroups().stream()
            .map(directions -> new BiLstmTask(network, directions, data, recipe.stopSampleShare()))
            .toList();
    this.sample = PolicyFitting.sample(data.train());
  }

  @Override
  public String fingerprint() {
    return embedders.fingerprint();
  }

  @Override
  public Trained train(CheckpointFolder checkpoints, ModelFolderWriter writer) {
    Recipe.Export export = context.recipe().export();
    // A lone task shares its steps between threads of its own.
    try (embedders;
        TrainingThreads threads =
            tasks.size() == 1 ? new TrainingThreads(1, 1) : new TrainingThreads(tasks.size())) {
      embedders.prepare(data, export.storage(), checkpoints.scratch(), context.report()::preparing);
      List<Outcome> outcomes =
          threads.run(
              tasks.stream().<Supplier<Outcome>>map(task -> () -> run(task, checkpoints)).toList());
      ObjectNode facts = Json.object();
      for (int i = 0; i < tasks.size(); i++) {
        TrainingLoop.Result result = outcomes.get(i).result();
        embedders.fold(result.weights());
        result.weights().export(writer.weights(), tasks.get(i).tensorPrefix(), export.storage());
        (tasks.size() == 1 ? facts : facts.putObject(tasks.get(i).name())).setAll(result.facts());
      }
      embedders.export(writer);
      Policies policies =
          PolicyFitting.fit(
              GradedCandidates.of(
                  sample, outcomes.stream().flatMap(each -> each.onSample().stream()).toList()),
              GradedCandidates.of(
                  data.dev(), outcomes.stream().flatMap(each -> each.onDev().stream()).toList()),
              data.labels().size(),
              export,
              context.report()::line);
      double devF1 =
          outcomes.stream().mapToDouble(each -> each.result().devF1()).max().orElseThrow();
      return new Trained(network.config(), policies, facts, devF1);
    }
  }

  private Outcome run(BiLstmTask task, CheckpointFolder checkpoints) {
    TrainingLoop.Result result = new TrainingLoop<>(task, context, checkpoints).run();
    return new Outcome(
        result,
        network.predict(result.weights(), task.directions(), sample),
        network.predict(result.weights(), task.directions(), data.dev()));
  }
}

package org.nestner.train.internal.bilstm;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.nestner.internal.Names;
import org.nestner.internal.json.Json;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.History;
import org.nestner.internal.nesting.Policies;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.embed.TrainableStack;
import org.nestner.train.internal.loop.CheckpointFolder;
import org.nestner.train.internal.loop.Learner;
import org.nestner.train.internal.loop.Report;
import org.nestner.train.internal.loop.SideBySide;
import org.nestner.train.internal.loop.Training;
import org.nestner.train.internal.policy.Judged;
import org.nestner.train.internal.policy.PolicyFitting;
import org.nestner.train.internal.recipe.Recipe;

/** Trains the two directions side by side, then fits the policies that combine them. */
public final class BiLstmTraining implements Training {
  private record Outcome(Learner.Result result, List<History> onSample, List<History> onDev) {}

  private final Recipe recipe;
  private final TrainingData data;
  private final Report report;
  private final TrainableStack embedders;
  private final TorchTagger tagger;
  private final List<Example> sample;

  public BiLstmTraining(Recipe recipe, TrainingData written, Report report) {
    this.recipe = recipe;
    this.report = report;
    this.embedders = TrainableStack.build(recipe.bilstm().embedders(), written, report::line);
    this.data = embedders.respell(written);
    this.tagger = new TorchTagger(recipe.bilstm(), embedders, data.labels().size());
    this.sample = PolicyFitting.sample(data.train());
  }

  @Override
  public Optional<String> startingPoint() {
    return embedders.fingerprint();
  }

  @Override
  public Trained train(CheckpointFolder checkpoints, Preset preset, ModelFolderWriter writer) {
    try (embedders) {
      embedders.prepare(data, recipe.export().storage(), checkpoints.scratch(), report::preparing);
      return trainTaggers(checkpoints, preset, writer);
    }
  }

  private Trained trainTaggers(
      CheckpointFolder checkpoints, Preset preset, ModelFolderWriter writer) {
    List<Direction> directions = List.of(Direction.values());
    List<Outcome> outcomes =
        SideBySide.once(
            directions.stream()
                .<Supplier<Outcome>>map(d -> () -> learn(d, checkpoints, preset))
                .toList());
    ObjectNode facts = Json.object();
    for (int i = 0; i < directions.size(); i++) {
      Learner.Result result = outcomes.get(i).result();
      result
          .weights()
          .export(writer.weights(), directions.get(i).tensorPrefix(), recipe.export().storage());
      facts
          .putObject(Names.of(directions.get(i)))
          .put("epoch", result.epoch())
          .put("devF1", result.devF1());
    }
    embedders.export(writer);
    Policies policies =
        PolicyFitting.fit(
            Judged.of(sample, outcomes.stream().map(Outcome::onSample).toList()),
            Judged.of(data.dev(), outcomes.stream().map(Outcome::onDev).toList()),
            data.labels().size(),
            recipe.export(),
            report::line);
    return new Trained(
        tagger.config(),
        policies,
        facts,
        outcomes.stream().mapToDouble(outcome -> outcome.result().devF1()).max().orElseThrow());
  }

  private Outcome learn(Direction direction, CheckpointFolder checkpoints, Preset preset) {
    DirectionCourse course =
        new DirectionCourse(tagger, direction, data, recipe.bilstm().stopSampleShare());
    Learner.Result result =
        new Learner<>(
                course,
                recipe,
                checkpoints,
                report,
                initial -> preset.apply(initial, direction.tensorPrefix()))
            .run();
    return new Outcome(
        result,
        tagger.predict(result.weights(), sample),
        tagger.predict(result.weights(), data.dev()));
  }
}

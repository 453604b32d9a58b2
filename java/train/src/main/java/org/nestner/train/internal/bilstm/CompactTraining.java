package org.nestner.train.internal.bilstm;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.nestner.internal.json.Json;
import org.nestner.internal.model.ModelFolderWriter;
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
import org.nestner.train.internal.recipe.CompactRecipe;
import org.nestner.train.internal.recipe.Recipe;

/** Trains the trunk and both heads as one, then fits the policies that combine the heads. */
public final class CompactTraining implements Training {
  private final Recipe recipe;
  private final TrainingData data;
  private final Report report;
  private final TrainableStack embedders;
  private final CompactCourse course;

  public CompactTraining(Recipe recipe, CompactRecipe sizes, TrainingData written, Report report) {
    this.recipe = recipe;
    this.report = report;
    this.embedders = TrainableStack.build(sizes.trunk().embedders(), written, report::line);
    this.data = embedders.respell(written);
    TorchCompact network = new TorchCompact(sizes, embedders, data.labels().size());
    this.course = new CompactCourse(network, data, sizes.trunk().stopSampleShare());
  }

  @Override
  public Optional<String> startingPoint() {
    return embedders.fingerprint();
  }

  @Override
  public Trained train(CheckpointFolder checkpoints, Preset preset, ModelFolderWriter writer) {
    try (embedders;
        SideBySide thread = new SideBySide(1, 1)) {
      embedders.prepare(data, recipe.export().storage(), checkpoints.scratch(), report::preparing);
      return thread
          .run(List.<Supplier<Trained>>of(() -> learn(checkpoints, preset, writer)))
          .get(0);
    }
  }

  private Trained learn(CheckpointFolder checkpoints, Preset preset, ModelFolderWriter writer) {
    Learner.Result result =
        new Learner<>(course, recipe, checkpoints, report, initial -> preset.apply(initial, ""))
            .run();
    result.weights().export(writer.weights(), "", recipe.export().storage());
    embedders.export(writer);
    TorchCompact network = course.network();
    List<Example> sample = PolicyFitting.sample(data.train());
    Policies policies =
        PolicyFitting.fit(
            Judged.of(sample, network.predict(result.weights(), sample)),
            Judged.of(data.dev(), network.predict(result.weights(), data.dev())),
            data.labels().size(),
            recipe.export(),
            report::line);
    ObjectNode facts = Json.object().put("epoch", result.epoch()).put("devF1", result.devF1());
    return new Trained(network.config(), policies, facts, result.devF1());
  }
}

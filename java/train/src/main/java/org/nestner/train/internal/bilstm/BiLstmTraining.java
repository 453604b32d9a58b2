package org.nestner.train.internal.bilstm;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.nestner.Policy;
import org.nestner.internal.Names;
import org.nestner.internal.json.Json;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.History;
import org.nestner.internal.nesting.Policies;
import org.nestner.internal.network.embed.EmbedderStack;
import org.nestner.train.internal.Architecture;
import org.nestner.train.internal.Report;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.embed.EmbedderRecipe;
import org.nestner.train.internal.embed.Preparation;
import org.nestner.train.internal.embed.TrainableEmbedder;
import org.nestner.train.internal.loop.CheckpointFolder;
import org.nestner.train.internal.loop.Learner;
import org.nestner.train.internal.loop.SideBySide;
import org.nestner.train.internal.policy.Judged;
import org.nestner.train.internal.policy.PolicyFitting;
import org.nestner.train.internal.recipe.Recipe;

/** Trains the two directions side by side, then fits the policies that combine them. */
public final class BiLstmTraining implements Architecture {
  /** The {@code linear} policy has few weights, so about this many sentences are enough for it. */
  private static final int POLICY_SENTENCES = 3000;

  private record Outcome(Learner.Result result, List<History> onSample, List<History> onDev) {}

  private final Recipe recipe;
  private final TrainingData data;
  private final Report report;
  private final List<TrainableEmbedder> embedders = new ArrayList<>();
  private final TorchTagger tagger;
  private final List<Example> sample;

  public BiLstmTraining(Recipe recipe, TrainingData data, Report report) {
    this.recipe = recipe;
    this.data = data;
    this.report = report;
    for (EmbedderRecipe embedder : recipe.bilstm().embedders()) {
      embedders.add(embedder.build(data, "-" + embedders.size(), report::line));
    }
    this.tagger = new TorchTagger(recipe.bilstm(), embedders, data.labels().size());
    int stride = Math.max(1, data.train().size() / POLICY_SENTENCES);
    this.sample =
        IntStream.iterate(0, i -> i < data.train().size(), i -> i + stride)
            .mapToObj(data.train()::get)
            .toList();
  }

  @Override
  public Optional<String> startingPoint() {
    return Optional.of(
            embedders.stream().map(TrainableEmbedder::fingerprint).collect(Collectors.joining()))
        .filter(frozen -> !frozen.isEmpty());
  }

  @Override
  public Trained train(CheckpointFolder checkpoints, ModelFolderWriter writer) {
    try {
      prepareEmbedders(checkpoints);
      return trainTaggers(checkpoints, writer);
    } finally {
      embedders.forEach(TrainableEmbedder::close);
    }
  }

  private void prepareEmbedders(CheckpointFolder checkpoints) {
    Set<List<String>> sentences = data.sentences();
    Path scratch = checkpoints.scratch();
    for (int i = 0; i < embedders.size(); i++) {
      String prefix = EmbedderStack.tensorPrefix(i);
      embedders
          .get(i)
          .prepare(
              new Preparation(sentences, prefix, recipe.export().storage(), scratch, report::line));
    }
  }

  private Trained trainTaggers(CheckpointFolder checkpoints, ModelFolderWriter writer) {
    List<Direction> directions = List.of(Direction.values());
    List<Outcome> outcomes =
        SideBySide.run(
            directions.stream().<Supplier<Outcome>>map(d -> () -> learn(d, checkpoints)).toList());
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
    embedders.forEach(embedder -> embedder.export(writer));
    Judged dev = Judged.of(data.dev(), outcomes.stream().map(Outcome::onDev).toList());
    Policies policies =
        PolicyFitting.fit(
            Judged.of(sample, outcomes.stream().map(Outcome::onSample).toList()),
            dev,
            data.labels().size(),
            recipe.export().policy());
    for (Policy policy : Policy.values()) {
      report.line(
          "policy " + Names.of(policy) + ": dev " + dev.summary(c -> policies.accepts(policy, c)));
    }
    return new Trained(tagger.config(), policies, facts);
  }

  private Outcome learn(Direction direction, CheckpointFolder checkpoints) {
    DirectionCourse course =
        new DirectionCourse(tagger, direction, data, recipe.bilstm().stopSampleShare());
    Learner.Result result = new Learner<>(course, recipe, checkpoints, report).run();
    return new Outcome(
        result,
        tagger.predict(result.weights(), sample),
        tagger.predict(result.weights(), data.dev()));
  }
}

package org.nestner.train.internal.span;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.nestner.corpus.Score;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.nesting.Span;
import org.nestner.internal.network.span.SpanClasses;
import org.nestner.internal.network.span.SpanConfig;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.embed.TrainableStack;
import org.nestner.train.internal.loop.CheckpointFolder;
import org.nestner.train.internal.loop.Training;
import org.nestner.train.internal.loop.TrainingContext;
import org.nestner.train.internal.loop.TrainingLoop;
import org.nestner.train.internal.loop.TrainingThreads;
import org.nestner.train.internal.recipe.Recipe;

/** Trains a span network, then chooses its threshold on the dev set. */
final class SpanTraining implements Training {
  /** The first is the usual one, and wins a tie. */
  private static final List<Double> THRESHOLDS = List.of(0.4, 0.45, 0.35, 0.5, 0.3, 0.55);

  /** Mentions of this many words can be found even if the training data has none so long. */
  private static final int USUAL_LONGEST_SPAN = 16;

  private final TrainingContext context;
  private final TrainableStack embedders;
  private final SpanConfig config;
  private final SpanTask task;

  SpanTraining(SpanRecipe recipe, TrainingContext context) {
    this.context = context;
    embedders = TrainableStack.build(recipe.embedders(), context.data(), context.report()::line);
    TrainingData data = embedders.respell(context.data());
    config =
        new SpanConfig(
            embedders.configs(),
            recipe.hidden(),
            recipe.layers(),
            recipe.spanHidden(),
            longestSpan(data),
            new SpanClasses(data.labels().size(), labelSets(data)),
            THRESHOLDS.get(0));
    task = new SpanTask(new TorchSpan(recipe, embedders, config), data, config.threshold());
  }

  @Override
  public String fingerprint() {
    return embedders.fingerprint();
  }

  @Override
  public Trained train(CheckpointFolder checkpoints, ModelFolderWriter writer) {
    try (embedders;
        TrainingThreads thread = new TrainingThreads(1, 1)) {
      embedders.prepare(
          task.data(),
          context.recipe().export().storage(),
          checkpoints.scratch(),
          context.report()::preparing);
      return thread.<Trained>run(List.of(() -> run(checkpoints, writer))).get(0);
    }
  }

  private Trained run(CheckpointFolder checkpoints, ModelFolderWriter writer) {
    Recipe.Export export = context.recipe().export();
    TrainingLoop.Result result = new TrainingLoop<>(task, context, checkpoints).run();
    List<Double> thresholds = export.fitThresholds() ? THRESHOLDS : THRESHOLDS.subList(0, 1);
    List<Score> scores = task.devScores(result.weights(), thresholds);
    int best =
        IntStream.range(0, scores.size())
            .boxed()
            .min(Comparator.comparingDouble(i -> -scores.get(i).f1()))
            .orElseThrow();
    context
        .report()
        .line(
            String.format(
                Locale.ROOT,
                "threshold %.2f: dev F1 %.2f",
                thresholds.get(best),
                100 * scores.get(best).f1()));
    embedders.fold(result.weights());
    result.weights().export(writer.weights(), "", export.storage());
    embedders.export(writer);
    return new Trained(
        config.withThreshold(thresholds.get(best)), null, result.facts(), result.devF1());
  }

  private static int longestSpan(TrainingData data) {
    return data.train().stream()
        .flatMap(example -> example.mentions().stream())
        .mapToInt(Span::length)
        .reduce(USUAL_LONGEST_SPAN, Math::max);
  }

  private static List<List<Integer>> labelSets(TrainingData data) {
    return data.train().stream()
        .flatMap(example -> GoldRange.of(example).stream())
        .map(GoldRange::labels)
        .filter(labels -> labels.size() > 1)
        .distinct()
        .toList();
  }
}

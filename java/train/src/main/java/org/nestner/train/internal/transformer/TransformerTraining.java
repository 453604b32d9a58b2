package org.nestner.train.internal.transformer;

import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.internal.json.Json;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.TransformerConfig;
import org.nestner.internal.tokenizer.Tokenizer;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.loop.CheckpointFolder;
import org.nestner.train.internal.loop.Learner;
import org.nestner.train.internal.loop.Report;
import org.nestner.train.internal.loop.SideBySide;
import org.nestner.train.internal.loop.Training;
import org.nestner.train.internal.recipe.Recipe;
import org.nestner.train.internal.recipe.TransformerRecipe;
import org.nestner.train.internal.start.StoredModel;
import org.nestner.train.internal.torch.Torch;

/** Fine-tunes a pretrained encoder into an iterative tagger. */
public final class TransformerTraining implements Training {
  /** Adam's best rate falls with the width; this gives the paper's 4e-5 at a width of 1,024. */
  private static final double RATE_TIMES_WIDTH = 0.04;

  /** Below this width, threads spend longer waiting for each other than computing. */
  private static final int NARROWEST_FOR_THREADS = 128;

  private final Recipe recipe;
  private final Report report;
  private final EncoderWeights pretrained;
  private final @Nullable FrozenLayers frozen;
  private final TransformerCourse course;

  /** Reads the encoder, drawing a bar on {@code progress}, unless null, if it is downloaded. */
  public TransformerTraining(
      Recipe recipe,
      TrainingData data,
      Report report,
      @Nullable PrintStream progress,
      @Nullable StoredModel from) {
    TransformerRecipe own = recipe.transformer();
    this.recipe = recipe;
    this.report = report;
    this.pretrained =
        from == null ? EncoderWeights.read(own.encoder(), progress) : EncoderWeights.of(from);
    TransformerConfig config = config(own, pretrained.config());
    int width = config.encoder().width();
    Tokenizer tokenizer = pretrained.tokenizer().tokenizer();
    SeenPieces seen =
        new SeenPieces(
            tokenizer,
            pretrained.config().embeddingWidth(),
            Stream.concat(data.train().stream(), data.dev().stream()));
    this.frozen =
        own.frozenLayers() == 0
            ? null
            : new FrozenLayers(pretrained, Math.min(own.frozenLayers(), config.lowerLayers()));
    TorchEncoder encoder =
        new TorchEncoder(pretrained, seen, own.frozenLayers(), frozen, own.dropout());
    this.course =
        new TransformerCourse(
            new TorchTransformer(config, encoder, tokenizer, data.labels().size(), own.dropout()),
            new Curriculum(own.order(), own.flat(), own.revisitShare(), own.wholePassShare()),
            data,
            own.encoderRate().orElse(RATE_TIMES_WIDTH / width) / recipe.optimizer().rate());
  }

  @Override
  public Optional<String> startingPoint() {
    return Optional.of(pretrained.fingerprint());
  }

  @Override
  public Trained train(CheckpointFolder checkpoints, Preset preset, ModelFolderWriter writer) {
    TransformerConfig config = course.network().config();
    report.line(config.description() + "; training on " + Torch.fastestDevice());
    Supplier<Learner.Result> job =
        () -> {
          if (config.encoder().width() < NARROWEST_FOR_THREADS) {
            Torch.dedicateThread(1);
          }
          return new Learner<>(
                  course, recipe, checkpoints, report, initial -> preset.apply(initial, ""))
              .run();
        };
    Learner.Result result;
    try (frozen) {
      prepare(checkpoints.scratch());
      result = SideBySide.once(List.of(job)).get(0);
    }
    course.network().export(result.weights(), writer, recipe.export().storage());
    return new Trained(
        config,
        null,
        Json.object().put("epoch", result.epoch()).put("devF1", result.devF1()),
        result.devF1());
  }

  /** Computes what stays the same in every epoch. */
  void prepare(Path scratch) {
    if (frozen != null) {
      frozen.prepare(course.data().sentences(), recipe.export(), scratch, report);
    }
  }

  TransformerCourse course() {
    return course;
  }

  private static TransformerConfig config(TransformerRecipe own, EncoderConfig encoder) {
    int tagLayer = own.tagLayer().orElse(TransformerConfig.defaultTagLayer(encoder.layers()));
    requireWithin("tagLayer", tagLayer, own, encoder);
    requireWithin("frozenLayers", own.frozenLayers(), own, encoder);
    TransformerConfig.Feedback feedback =
        own.flat() ? null : new TransformerConfig.Feedback(tagLayer, own.readScheme());
    return new TransformerConfig(encoder, own.pooling(), own.writeScheme(), feedback);
  }

  private static void requireWithin(
      String key, int layers, TransformerRecipe own, EncoderConfig encoder) {
    if (layers > encoder.layers()) {
      throw new NestnerException(
          "Cannot use the recipe: \"transformer.%s\" is %s, but %s has %s layers. Choose from 0 to %s."
              .formatted(key, layers, own.encoder(), encoder.layers(), encoder.layers()));
    }
  }
}

package org.nestner.train.internal.transformer;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.TransformerConfig;
import org.nestner.internal.tokenizer.Tokenizer;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.loop.CheckpointFolder;
import org.nestner.train.internal.loop.Training;
import org.nestner.train.internal.loop.TrainingContext;
import org.nestner.train.internal.loop.TrainingLoop;
import org.nestner.train.internal.loop.TrainingThreads;
import org.nestner.train.internal.torch.Torch;

/** Fine-tunes a pretrained encoder into an iterative tagger. */
final class TransformerTraining implements Training {
  /** Adam's best rate falls with the width; this gives the paper's 4e-5 at a width of 1,024. */
  private static final double RATE_TIMES_WIDTH = 0.04;

  /** Below this width, threads spend longer waiting for each other than computing. */
  private static final int NARROWEST_FOR_THREADS = 128;

  private final TrainingContext context;
  private final EncoderWeights pretrained;
  private final @Nullable FrozenLayers frozen;
  private final TransformerTask task;

  TransformerTraining(TransformerRecipe own, TrainingContext context) {
    TrainingData data = context.data();
    this.context = context;
    this.pretrained =
        context.from() == null
            ? EncoderWeights.read(own.encoder(), context.terminal())
            : EncoderWeights.of(context.from());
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
    this.task =
        new TransformerTask(
            new TorchTransformer(config, encoder, tokenizer, data.labels().size(), own.dropout()),
            new PassSampler(own.order(), own.flat(), own.revisitShare(), own.wholePassShare()),
            data,
            own.encoderRate().orElse(RATE_TIMES_WIDTH / width)
                / context.recipe().optimizer().rate());
  }

  @Override
  public String fingerprint() {
    return pretrained.fingerprint();
  }

  @Override
  public Trained train(CheckpointFolder checkpoints, ModelFolderWriter writer) {
    TransformerConfig config = task.network().config();
    context.report().line(config.description() + "; training on " + Torch.fastestDevice());
    Supplier<TrainingLoop.Result> job =
        () -> {
          if (config.encoder().width() < NARROWEST_FOR_THREADS) {
            Torch.dedicateThread(1);
          }
          return new TrainingLoop<>(task, context, checkpoints).run();
        };
    TrainingLoop.Result result;
    try (frozen;
        TrainingThreads thread = new TrainingThreads(1)) {
      prepare(checkpoints.scratch());
      result = thread.run(List.of(job)).get(0);
    }
    task.network().export(result.weights(), writer, context.recipe().export().storage());
    return new Trained(config, null, result.facts(), result.devF1());
  }

  /** Computes what stays the same in every epoch. */
  void prepare(Path scratch) {
    if (frozen != null) {
      frozen.prepare(task.data().sentences(), context.recipe().export(), scratch, context.report());
    }
  }

  TransformerTask task() {
    return task;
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

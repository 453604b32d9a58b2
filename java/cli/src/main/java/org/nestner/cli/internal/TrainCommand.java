package org.nestner.cli.internal;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.cli.internal.training.TrainingService;
import org.nestner.cli.internal.training.TrainingService.ArchitectureName;
import org.nestner.cli.internal.training.TrainingService.OrderName;
import org.nestner.io.internal.TerminalBar;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "train", description = "Trains a model and writes its folder.")
@SuppressWarnings("NullAway.Init") // picocli injects the spec and the required paths.
final class TrainCommand implements Callable<Integer> {
  private final Streams streams;

  @Spec private CommandSpec spec;

  @Option(
      names = "--train",
      paramLabel = "PATH",
      description = "Annotated documents to learn from.")
  private @Nullable Path train;

  @Option(
      names = "--teacher",
      paramLabel = "NAME|DIR",
      description = "Learn from how this model labels the text of --unlabelled.")
  private @Nullable String teacher;

  @Option(names = "--unlabelled", paramLabel = "PATH", description = "Raw text for --teacher.")
  private @Nullable Path unlabelled;

  @Option(
      names = "--dev",
      paramLabel = "PATH",
      description =
          "Annotated documents for choosing the epoch and the thresholds. Default: a tenth of"
              + " --train.")
  private @Nullable Path dev;

  @Option(
      names = "--from",
      paramLabel = "NAME|DIR",
      description = "Start from this bundled or trained model, with the labels of the data.")
  private @Nullable String from;

  @Option(
      names = "--keep-labels",
      description = "Keep the labels of --from too, although the data does not mark them.")
  private boolean keepLabels;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The model folder to create.")
  private Path out;

  @Option(
      names = "--recipe",
      paramLabel = "FILE",
      description = "JSON settings, laid over the default recipe.")
  private @Nullable Path recipe;

  @Option(
      names = "--epochs",
      paramLabel = "N",
      description =
          "The most epochs to train. Default: the recipe's, or without one as many as suit the"
              + " data.")
  private @Nullable Integer epochs;

  @Option(names = "--seed", paramLabel = "N", description = "The seed of all randomness.")
  private @Nullable Integer seed;

  @Option(names = "--resume", description = "Go on from DIR.checkpoint, if it exists.")
  private boolean resume;

  @Option(
      names = "--architecture",
      paramLabel = "NAME",
      description = "bilstm (default), compact or transformer.")
  private @Nullable ArchitectureName architecture;

  @Option(
      names = "--encoder",
      paramLabel = "DIR|HUB-ID",
      description = "The pretrained Hugging Face encoder that a transformer starts from.")
  private @Nullable String encoder;

  @Option(
      names = "--order",
      paramLabel = "NAME",
      description =
          "What a transformer finds first: short-to-large (default), large-to-short or greedy.")
  private @Nullable OrderName order;

  @Mixin private final ReadingOptions reading = new ReadingOptions();

  TrainCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() {
    if (epochs != null && epochs < 1) {
      throw new ParameterException(
          spec.commandLine(), "--epochs must be at least 1, but is " + epochs);
    }
    if (keepLabels && from == null) {
      throw new ParameterException(
          spec.commandLine(), "--keep-labels needs --from, with the model whose labels to keep");
    }
    checkNetwork();
    TrainingService.Request request =
        new TrainingService.Request(
            train,
            dev,
            reading.get(),
            out,
            recipe,
            epochs,
            seed,
            resume,
            architecture,
            encoder,
            order,
            from,
            keepLabels,
            teaching());
    TrainingService service =
        ServiceLoader.load(TrainingService.class)
            .findFirst()
            .orElseThrow(
                () ->
                    new NestnerException(
                        "Training needs org.nestner:nestner-train on the class path. In a checkout,"
                            + " ./nestner train builds it, and the release archive has it in"
                            + " lib-train."));
    // Until the first step the total is unknown, so no bar is drawn.
    try (TerminalBar bar = new TerminalBar(streams.terminal(), "Training", "", -1, Duration.ZERO)) {
      service.train(request, new TrainingConsole(streams, bar));
    }
    return 0;
  }

  private TrainingService.@Nullable Teaching teaching() {
    if (teacher != null && unlabelled != null) {
      return new TrainingService.Teaching(
          teacher, unlabelled, train == null ? reading.get() : reading.forOtherFiles());
    }
    if (teacher != null || unlabelled != null) {
      throw new ParameterException(
          spec.commandLine(), "--teacher and --unlabelled need each other");
    }
    if (train == null) {
      throw new ParameterException(spec.commandLine(), "Missing required option: '--train=PATH'");
    }
    return null;
  }

  private void checkNetwork() {
    boolean hasTransformerOptions = encoder != null || order != null;
    boolean isTransformer =
        architecture == null ? hasTransformerOptions : architecture == ArchitectureName.TRANSFORMER;
    if (hasTransformerOptions && !isTransformer) {
      throw new ParameterException(
          spec.commandLine(), "--encoder and --order are for --architecture transformer");
    }
    if (isTransformer && encoder == null && recipe == null && from == null) {
      throw new ParameterException(
          spec.commandLine(), "A transformer needs --encoder, with a folder or a hub id");
    }
  }
}

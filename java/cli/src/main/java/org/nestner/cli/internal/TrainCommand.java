package org.nestner.cli.internal;

import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.corpus.ReadOptions;
import org.nestner.internal.Names;
import org.nestner.io.internal.TerminalBar;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags of {@code train}, which a {@link TrainingService} acts on. Null means not given. */
@Command(
    name = "train",
    description = "Trains a model and writes its folder.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  nestner train --train corrected.jsonl --from english --out my-model",
      "  nestner train --train train.conll --dev dev.conll --out my-model"
    })
@SuppressWarnings("NullAway.Init") // picocli injects the spec and the required paths.
public final class TrainCommand implements Callable<Integer> {
  private final Streams streams;

  @Spec private CommandSpec spec;

  @Option(
      names = "--train",
      paramLabel = "PATH",
      description = "Annotated documents to learn from.")
  public @Nullable Path train;

  @Option(
      names = "--teacher",
      paramLabel = "NAME|DIR",
      description = "Learn from how this model labels the text of --unlabelled.")
  public @Nullable String teacher;

  @Option(names = "--unlabelled", paramLabel = "PATH", description = "Raw text for --teacher.")
  public @Nullable Path unlabelled;

  @Option(
      names = "--labels",
      paramLabel = "LABEL",
      split = ",",
      description = "The labels to learn from --teacher. A GLiNER model needs them.")
  public @Nullable List<String> labels;

  @Option(
      names = "--dev",
      paramLabel = "PATH",
      description =
          "Annotated documents for choosing the epoch and the thresholds. Default: a tenth of"
              + " --train.")
  public @Nullable Path dev;

  @Option(
      names = "--from",
      paramLabel = "NAME|DIR",
      description = "Start from this bundled or trained model.")
  public @Nullable String from;

  @Option(
      names = "--keep-labels",
      negatable = true,
      description = "Keep the labels of --from that the data does not teach. Default: keep them.")
  public @Nullable Boolean keepLabels;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The model folder to create.")
  public Path out;

  @Option(
      names = "--recipe",
      paramLabel = "FILE",
      description = "JSON settings, laid over the default recipe.")
  public @Nullable Path recipe;

  @Option(
      names = "--epochs",
      paramLabel = "N",
      description =
          "The most epochs to train. Default: the recipe's, or else as many as suit the data.")
  public @Nullable Integer epochs;

  @Option(names = "--seed", paramLabel = "N", description = "The seed of all randomness.")
  public @Nullable Integer seed;

  @Option(names = "--resume", description = "Go on from DIR.checkpoint, if it exists.")
  public boolean resume;

  @Option(
      names = "--architecture",
      paramLabel = "NAME",
      description = "compact (default), span, bilstm or transformer.")
  public @Nullable String architecture;

  @Option(
      names = "--encoder",
      paramLabel = "DIR|HUB-ID",
      description = "The pretrained Hugging Face encoder that a transformer starts from.")
  public @Nullable String encoder;

  @Option(
      names = "--order",
      paramLabel = "NAME",
      description =
          "What a transformer finds first: short-to-large (default), large-to-short or greedy.")
  public @Nullable String order;

  @Option(
      names = "--widen-mentions",
      description = "Widen mentions that cut a word, instead of refusing them.")
  public boolean widenMentions;

  @Mixin private final ReadingOptions reading = new ReadingOptions();

  TrainCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() {
    boolean hasEncoderFlags = encoder != null || order != null;
    boolean isTransformer =
        architecture == null ? hasEncoderFlags : architecture.equalsIgnoreCase("transformer");
    refuseIf(epochs != null && epochs < 1, "--epochs must be at least 1, but is " + epochs);
    refuseIf(
        keepLabels != null && from == null,
        "--keep-labels needs --from, with the model whose labels to keep");
    refuseIf(
        hasEncoderFlags && !isTransformer,
        "--encoder and --order are for --architecture transformer");
    refuseIf(
        isTransformer && encoder == null && recipe == null && from == null,
        "A transformer needs --encoder, with a folder or a hub id");
    refuseIf(
        (teacher == null) != (unlabelled == null), "--teacher and --unlabelled need each other");
    refuseIf(labels != null && teacher == null, "--labels needs --teacher");
    refuseIf(train == null && teacher == null, "Missing required option: '--train=PATH'");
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
      // A line takes the bar's place, and the bar is drawn again below it.
      String erase = streams.errIsTerminal() ? "\r\033[K" : "";
      service.train(this, line -> streams.err().println(erase + line), bar::update);
    }
    return 0;
  }

  public ReadOptions reading() {
    return reading.get();
  }

  public ReadOptions readingOtherFiles() {
    return reading.forOtherFiles();
  }

  /** Where a bar may be drawn, if anywhere. */
  public @Nullable PrintStream terminal() {
    return streams.terminal();
  }

  /** The value of a flag whose choices only the trainer knows. */
  public <E extends Enum<E>> @Nullable E choice(String flag, Class<E> type) {
    String name = spec.findOption(flag).getValue();
    try {
      return name == null ? null : Names.parse(type, name);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(
          spec.commandLine(), "Invalid value for option '" + flag + "': " + e.getMessage(), e);
    }
  }

  private void refuseIf(boolean isWrong, String problem) {
    if (isWrong) {
      throw new ParameterException(spec.commandLine(), problem);
    }
  }
}

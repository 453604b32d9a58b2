package org.nestner.cli.internal;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.corpus.internal.read.ReadOptions;
import org.nestner.internal.Names;
import org.nestner.internal.training.Order;
import org.nestner.internal.training.TrainingService;
import org.nestner.internal.training.TrainingService.Kind;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(name = "train", description = "Trains a model and writes its folder.")
@SuppressWarnings("NullAway.Init") // picocli injects the spec and the required paths.
final class TrainCommand implements Callable<Integer> {
  /** Reads an order as it is spelled in a recipe. */
  static final class OrderName implements ITypeConverter<Order> {
    @Override
    public Order convert(String name) {
      try {
        return Names.parse(Order.class, name);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }

  private final Streams streams;

  @Spec private CommandSpec spec;

  @Option(
      names = "--train",
      required = true,
      paramLabel = "PATH",
      description = "Annotated documents to learn from.")
  private Path train;

  @Option(
      names = "--dev",
      required = true,
      paramLabel = "PATH",
      description = "Annotated documents for choosing the epoch and the thresholds.")
  private Path dev;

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

  @Option(names = "--epochs", paramLabel = "N", description = "The most epochs to train.")
  private @Nullable Integer epochs;

  @Option(names = "--seed", paramLabel = "N", description = "The seed of all randomness.")
  private @Nullable Integer seed;

  @Option(names = "--resume", description = "Go on from DIR.checkpoint, if it exists.")
  private boolean resume;

  @Option(
      names = "--architecture",
      paramLabel = "NAME",
      description = "bilstm (default), compact or transformer.")
  private @Nullable Kind architecture;

  @Option(
      names = "--encoder",
      paramLabel = "DIR|HUB-ID",
      description = "The pretrained Hugging Face encoder that a transformer starts from.")
  private @Nullable String encoder;

  @Option(
      names = "--order",
      paramLabel = "NAME",
      converter = OrderName.class,
      description =
          "What a transformer finds first: short-to-large (default), large-to-short or greedy.")
  private @Nullable Order order;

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
    TrainingService.NetworkChoice network = network();
    ReadOptions corpusOptions = reading.get();
    ServiceLoader.load(TrainingService.class)
        .findFirst()
        .orElseThrow(
            () ->
                new NestnerException(
                    "Training needs org.nestner:nestner-train on the class path. In a checkout,"
                        + " ./nestner train builds it."))
        .train(
            new TrainingService.Request(
                train, dev, out, recipe, epochs, seed, resume, network, corpusOptions),
            streams.err(),
            streams.errIsTerminal());
    return 0;
  }

  private TrainingService.NetworkChoice network() {
    boolean hasTransformerOptions = encoder != null || order != null;
    if (architecture != null && architecture != Kind.TRANSFORMER && hasTransformerOptions) {
      throw new ParameterException(
          spec.commandLine(), "--encoder and --order are for --architecture transformer");
    }
    if (architecture == null && !hasTransformerOptions) {
      return TrainingService.NetworkChoice.NONE;
    }
    Kind kind = requireNonNullElse(architecture, Kind.TRANSFORMER);
    if (kind == Kind.TRANSFORMER && encoder == null && recipe == null) {
      throw new ParameterException(
          spec.commandLine(), "A transformer needs --encoder, with a folder or a hub id");
    }
    return new TrainingService.NetworkChoice(kind, encoder, order);
  }
}

package org.nestner.train;

import static java.util.Objects.requireNonNull;

import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Document;
import org.nestner.corpus.ReadOptions;
import org.nestner.internal.Names;
import org.nestner.train.internal.TrainingRun;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.loop.Report;
import org.nestner.train.internal.recipe.NetworkChoice;
import org.nestner.train.internal.recipe.Recipe;
import org.nestner.train.internal.recipe.TeachingOrder;

/**
 * Trains a model and writes its folder.
 *
 * <pre>{@code
 * Trainer.of(Path.of("train.conll"), Path.of("dev.conll"))
 *     .architecture(Architecture.COMPACT)
 *     .listener(System.err::println)
 *     .writeTo(Path.of("models/mine"));
 * }</pre>
 *
 * <p>The dev documents choose the epoch and the thresholds. While it runs, a training keeps a
 * checkpoint beside the model, in a folder whose name ends in {@code .checkpoint}.
 *
 * <p>A trainer is immutable: each method returns a changed copy.
 */
public final class Trainer {
  private static final class Settings {
    @Nullable Path recipe;
    @Nullable Integer epochs;
    @Nullable Integer seed;
    NetworkChoice.@Nullable Kind kind;
    @Nullable String encoder;
    @Nullable TeachingOrder order;
    boolean resume;
    TrainingListener listener = line -> {};
    BooleanSupplier isCancelled = () -> false;
    @Nullable PrintStream terminal;
  }

  private final Function<Consumer<String>, TrainingData> data;
  private final Consumer<Settings> changes;

  private Trainer(Function<Consumer<String>, TrainingData> data, Consumer<Settings> changes) {
    this.data = data;
    this.changes = changes;
  }

  /** Learns from documents in memory. */
  public static Trainer of(List<Document> train, List<Document> dev) {
    TrainingData.Part learned = new TrainingData.Part("the training set", List.copyOf(train));
    TrainingData.Part held = new TrainingData.Part("the dev set", List.copyOf(dev));
    return new Trainer(log -> TrainingData.of(learned, held, log), settings -> {});
  }

  /**
   * Learns from files or folders, in any format that a {@link org.nestner.corpus.CorpusReader}
   * reads.
   */
  public static Trainer of(Path train, Path dev) {
    return of(train, dev, ReadOptions.defaults());
  }

  /** Like {@link #of(Path, Path)}, with options for reading both. */
  public static Trainer of(Path train, Path dev, ReadOptions options) {
    requireNonNull(train, "train");
    requireNonNull(dev, "dev");
    requireNonNull(options, "options");
    return new Trainer(
        log ->
            TrainingData.of(
                TrainingData.Part.read(train, options, log),
                TrainingData.Part.read(dev, options, log),
                log),
        settings -> {});
  }

  /** Chooses the network. By default it is the recipe's, or else {@link Architecture#BILSTM}. */
  public Trainer architecture(Architecture architecture) {
    NetworkChoice.Kind kind = NetworkChoice.Kind.valueOf(architecture.name());
    return with(settings -> settings.kind = kind);
  }

  /**
   * Names the Hugging Face encoder that a transformer starts from, as a folder or a hub id. It
   * implies a transformer.
   */
  public Trainer encoder(String encoder) {
    requireNonNull(encoder, "encoder");
    return with(settings -> settings.encoder = encoder);
  }

  /**
   * Chooses what a transformer finds first, by default the short mentions. It implies a
   * transformer.
   */
  public Trainer order(Order order) {
    TeachingOrder taught = TeachingOrder.valueOf(order.name());
    return with(settings -> settings.order = taught);
  }

  /** Lays a JSON file of settings over the default recipe. The other methods override both. */
  public Trainer recipe(Path file) {
    requireNonNull(file, "file");
    return with(settings -> settings.recipe = file);
  }

  /** Sets the most epochs to train, at least 1. */
  public Trainer epochs(int epochs) {
    if (epochs < 1) {
      throw new IllegalArgumentException("epochs must be at least 1, but is " + epochs);
    }
    return with(settings -> settings.epochs = epochs);
  }

  /** Sets the seed of all randomness. */
  public Trainer seed(int seed) {
    return with(settings -> settings.seed = seed);
  }

  /** Goes on from the checkpoint if there is one, which by default is an error. */
  public Trainer resume(boolean resume) {
    return with(settings -> settings.resume = resume);
  }

  /** Reports to a listener. By default nothing is printed. */
  public Trainer listener(TrainingListener listener) {
    requireNonNull(listener, "listener");
    return with(settings -> settings.listener = listener);
  }

  /**
   * Stops once a condition holds, as an interrupt does. It is asked before each step, from the
   * training's threads.
   */
  public Trainer cancelWhen(BooleanSupplier condition) {
    requireNonNull(condition, "condition");
    return with(settings -> settings.isCancelled = condition);
  }

  /** Draws a progress bar while an encoder is downloaded. */
  public Trainer downloadProgress(PrintStream terminal) {
    requireNonNull(terminal, "terminal");
    return with(settings -> settings.terminal = terminal);
  }

  /**
   * Trains, and writes the model folder whole or not at all.
   *
   * @throws org.nestner.NestnerException if the data or the recipe cannot be used, or the folder is
   *     in the way
   * @throws IllegalArgumentException if an encoder or an order was given for another architecture
   * @throws java.util.concurrent.CancellationException if this thread is interrupted, or the
   *     training is {@linkplain #cancelWhen cancelled}. {@link #resume} then goes on where it
   *     stopped.
   */
  public void writeTo(Path folder) {
    requireNonNull(folder, "folder");
    Settings settings = new Settings();
    changes.accept(settings);
    Recipe recipe = Recipe.read(settings.recipe, settings.epochs, settings.seed, network(settings));
    Report report =
        new Report(settings.listener::message, settings.listener::progress, settings.isCancelled);
    TrainingRun.run(
        recipe,
        () -> data.apply(report::preparing),
        folder,
        settings.resume,
        report,
        settings.terminal);
  }

  private static NetworkChoice network(Settings settings) {
    if (settings.encoder == null && settings.order == null) {
      return new NetworkChoice(settings.kind, null, null);
    }
    if (settings.kind != null && settings.kind != NetworkChoice.Kind.TRANSFORMER) {
      throw new IllegalArgumentException(
          "An encoder and an order are for a transformer, not for " + Names.of(settings.kind));
    }
    return new NetworkChoice(NetworkChoice.Kind.TRANSFORMER, settings.encoder, settings.order);
  }

  private Trainer with(Consumer<Settings> change) {
    return new Trainer(data, changes.andThen(change));
  }
}

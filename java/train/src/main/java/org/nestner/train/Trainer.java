package org.nestner.train;

import static java.util.Objects.requireNonNull;

import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.corpus.Document;
import org.nestner.corpus.ReadOptions;
import org.nestner.internal.Names;
import org.nestner.train.internal.TrainingRun;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.data.UserCache;
import org.nestner.train.internal.loop.Report;
import org.nestner.train.internal.recipe.Inheritance;
import org.nestner.train.internal.recipe.NetworkChoice;
import org.nestner.train.internal.recipe.Recipe;
import org.nestner.train.internal.recipe.TeachingOrder;
import org.nestner.train.internal.start.Inheritances;
import org.nestner.train.internal.start.StoredModel;
import org.nestner.train.internal.teacher.Distillation;
import org.nestner.train.internal.teacher.Teacher;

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
    @Nullable String from;
    boolean keepLabels;
    @Nullable Function<Teacher, Distillation> distillation;
    @Nullable String teacher;
    boolean resume;
    TrainingListener listener = line -> {};
    BooleanSupplier isCancelled = () -> false;
    @Nullable PrintStream terminal;
  }

  private final @Nullable Function<Consumer<String>, TrainingData> data;
  private final Consumer<Settings> changes;

  private Trainer(
      @Nullable Function<Consumer<String>, TrainingData> data, Consumer<Settings> changes) {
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

  /** Like {@link #of(List, List)}, holding out a tenth of the documents as the dev set. */
  public static Trainer of(List<Document> documents) {
    TrainingData.Part all = new TrainingData.Part("the training set", List.copyOf(documents));
    return new Trainer(log -> TrainingData.of(all, log), settings -> {});
  }

  /** Like {@link #of(Path, Path)}, holding out a tenth of the documents as the dev set. */
  public static Trainer of(Path documents) {
    return holdingOut(documents, ReadOptions.defaults());
  }

  /** Like {@link #of(Path)}, with options for reading. */
  public static Trainer holdingOut(Path documents, ReadOptions options) {
    requireNonNull(documents, "documents");
    requireNonNull(options, "options");
    return new Trainer(
        log -> TrainingData.of(TrainingData.Part.read(documents, options, log), log),
        settings -> {});
  }

  /** Learns from nothing but a {@link #teacher}, holding out a tenth of its text as the dev set. */
  public static Trainer taughtBy(String teacher, Path unlabelled, ReadOptions options) {
    return new Trainer(null, settings -> {}).teacher(teacher, unlabelled, options);
  }

  /** Like {@link #taughtBy(String, Path, ReadOptions)}, with annotated documents as the dev set. */
  public static Trainer taughtBy(String teacher, Path unlabelled, Path dev, ReadOptions options) {
    requireNonNull(dev, "dev");
    return new Trainer(
            log -> TrainingData.ofDevOnly(TrainingData.Part.read(dev, options, log), log),
            settings -> {})
        .teacher(teacher, unlabelled, options);
  }

  /**
   * Learns also from raw text, as a bundled model or a model folder labels it. The architecture is
   * then {@link Architecture#COMPACT}, unless a recipe or another method names one.
   */
  public Trainer teacher(String model, Path unlabelled, ReadOptions options) {
    requireNonNull(model, "model");
    requireNonNull(unlabelled, "unlabelled");
    requireNonNull(options, "options");
    return with(
        settings -> {
          settings.teacher = model;
          settings.distillation = teacher -> new Distillation(teacher, unlabelled, options);
        });
  }

  /**
   * Starts from a bundled model's name or a trained model's folder. The new model has its network,
   * and the labels of the data.
   */
  public Trainer from(String model) {
    requireNonNull(model, "model");
    return with(settings -> settings.from = model);
  }

  /**
   * Keeps the labels of the model that it starts {@link #from}, which the data need not mark. That
   * model then runs unchanged beside the new one.
   */
  public Trainer keepLabels(boolean keep) {
    return with(settings -> settings.keepLabels = keep);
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

  /** Sets the most epochs to train, at least 1. Without this or a recipe, they follow the data. */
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
    if (settings.keepLabels && settings.from == null) {
      throw new IllegalArgumentException("Only a model to start from has labels to keep");
    }
    StoredModel from = settings.from == null ? null : StoredModel.read(settings.from);
    Recipe recipe =
        Recipe.read(
            settings.recipe,
            settings.epochs,
            settings.seed,
            from == null ? network(settings) : network(settings, Inheritances.of(from)));
    Report report =
        new Report(settings.listener::message, settings.listener::progress, settings.isCancelled);
    TrainingRun run =
        new TrainingRun(from, settings.keepLabels, settings.resume, report, settings.terminal);
    if (settings.teacher == null) {
      run.run(recipe, () -> requireNonNull(data).apply(report::preparing), folder);
    } else {
      try (Teacher teacher = new Teacher(settings.teacher, UserCache.folder("labels"))) {
        Distillation distillation = requireNonNull(settings.distillation).apply(teacher);
        TrainingData used =
            run.run(
                recipe,
                () ->
                    distillation.addTo(
                        data == null ? null : data.apply(report::preparing), report::preparing),
                folder);
        distillation.compare(folder, used, data != null).forEach(report::line);
      }
    }
    report.line("Wrote " + folder);
  }

  private static NetworkChoice network(Settings settings) {
    if (settings.encoder == null && settings.order == null) {
      boolean isStudent =
          settings.teacher != null
              && settings.kind == null
              && settings.recipe == null
              && settings.from == null;
      return new NetworkChoice(
          isStudent ? NetworkChoice.Kind.COMPACT : settings.kind, null, null, null);
    }
    if (settings.kind != null && settings.kind != NetworkChoice.Kind.TRANSFORMER) {
      throw new IllegalArgumentException(
          "An encoder and an order are for a transformer, not for " + Names.of(settings.kind));
    }
    return new NetworkChoice(
        NetworkChoice.Kind.TRANSFORMER, settings.encoder, settings.order, null);
  }

  private static NetworkChoice network(Settings settings, Inheritance from) {
    NetworkChoice.Kind asked = network(settings).kind();
    if (settings.encoder != null || (asked != null && asked != from.kind())) {
      throw new NestnerException(
          "The model to start from is a %s network, and settles the architecture and any encoder."
              .formatted(Names.of(from.kind())));
    }
    return new NetworkChoice(from.kind(), null, settings.order, from);
  }

  private Trainer with(Consumer<Settings> change) {
    return new Trainer(data, changes.andThen(change));
  }
}

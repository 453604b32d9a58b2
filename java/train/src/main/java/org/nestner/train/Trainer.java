package org.nestner.train;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.corpus.Document;
import org.nestner.corpus.ReadOptions;
import org.nestner.internal.Names;
import org.nestner.internal.json.Json;
import org.nestner.train.internal.TrainingRun;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.data.UserCache;
import org.nestner.train.internal.loop.Report;
import org.nestner.train.internal.recipe.Recipe;
import org.nestner.train.internal.start.StoredModel;
import org.nestner.train.internal.teacher.Distillation;
import org.nestner.train.internal.teacher.Teacher;

/**
 * Trains a model and writes its folder.
 *
 * <pre>{@code
 * Trainer.of(Path.of("train.conll"), Path.of("dev.conll"))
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
  /** Annotated documents, in memory or still to be read. */
  private record Input(String name, BiFunction<ReadOptions, Report, List<Document>> documents) {
    static Input of(Path path) {
      return new Input(
          path.toString(),
          (options, report) ->
              TrainingData.read(path, options.requireAnnotations(), report::preparing));
    }

    static Input of(String name, List<Document> documents) {
      List<Document> copy = List.copyOf(documents);
      return new Input(name, (options, report) -> copy);
    }
  }

  private record Teaching(String model, Path unlabelled, ReadOptions options) {}

  private static final class Settings {
    final ObjectNode overrides = Json.object();
    @Nullable Input train;
    @Nullable Input dev;
    @Nullable Teaching teaching;
    List<String> teacherLabels = List.of();
    ReadOptions reading = ReadOptions.defaults();
    boolean widenMentions;
    @Nullable Path recipe;
    @Nullable Architecture architecture;
    @Nullable String from;
    boolean keepLabels = true;
    boolean resume;
    TrainingListener listener = line -> {};
    BooleanSupplier isCancelled = () -> false;
    @Nullable PrintStream terminal;
  }

  private final Consumer<Settings> changes;

  private Trainer(Consumer<Settings> changes) {
    this.changes = changes;
  }

  /** Learns from documents in memory. Unless there is a {@link #dev} set, a tenth is held out. */
  public static Trainer of(List<Document> train) {
    Input input = Input.of("the training set", train);
    return new Trainer(settings -> settings.train = input);
  }

  /** Like {@link #of(List)}, from a file or a folder in any annotated format. */
  public static Trainer of(Path train) {
    Input input = Input.of(train);
    return new Trainer(settings -> settings.train = input);
  }

  /** Learns from documents in memory, with a dev set. */
  public static Trainer of(List<Document> train, List<Document> dev) {
    Input input = Input.of("the dev set", dev);
    return of(train).with(settings -> settings.dev = input);
  }

  /** Short for {@code of(train).dev(dev)}. */
  public static Trainer of(Path train, Path dev) {
    return of(train).dev(dev);
  }

  /** Learns from nothing but a {@link #teacher}. */
  public static Trainer taughtBy(String teacher, Path unlabelled, ReadOptions options) {
    return new Trainer(settings -> {}).teacher(teacher, unlabelled, options);
  }

  /** Names the annotated file or folder that chooses the epoch and the thresholds. */
  public Trainer dev(Path dev) {
    Input input = Input.of(dev);
    return with(settings -> settings.dev = input);
  }

  /** Says how to read the annotated files. */
  public Trainer reading(ReadOptions options) {
    requireNonNull(options, "options");
    return with(settings -> settings.reading = options);
  }

  /**
   * Widens mentions that cut a word, and leaves out those that hold no word or are too long to
   * read. By default all of these are refused, with their place.
   */
  public Trainer widenMentions(boolean widen) {
    return with(settings -> settings.widenMentions = widen);
  }

  /** Names the labels to learn from the teacher. One that takes any label, as GLiNER, needs it. */
  public Trainer labels(List<String> labels) {
    List<String> copy = List.copyOf(labels);
    return with(settings -> settings.teacherLabels = copy);
  }

  /** Learns also from raw text, as a bundled model or a model folder labels it. */
  public Trainer teacher(String model, Path unlabelled, ReadOptions options) {
    Teaching teaching =
        new Teaching(
            requireNonNull(model, "model"),
            requireNonNull(unlabelled, "unlabelled"),
            requireNonNull(options, "options"));
    return with(settings -> settings.teaching = teaching);
  }

  /**
   * Starts from a bundled model's name or a trained model's folder. The new model has its network,
   * and the labels of both.
   */
  public Trainer from(String model) {
    requireNonNull(model, "model");
    return with(settings -> settings.from = model);
  }

  /**
   * Says whether to keep those labels of the model that it starts {@link #from} which the data does
   * not teach. By default they are kept: that model runs unchanged beside the new one.
   */
  public Trainer keepLabels(boolean keep) {
    return with(settings -> settings.keepLabels = keep);
  }

  /** Chooses the network. By default it is the recipe's, or else {@link Architecture#COMPACT}. */
  public Trainer architecture(Architecture architecture) {
    requireNonNull(architecture, "architecture");
    return with(settings -> settings.architecture = architecture);
  }

  /**
   * Names the Hugging Face encoder that a transformer starts from, as a folder or a hub id. It
   * implies a transformer.
   */
  public Trainer encoder(String encoder) {
    requireNonNull(encoder, "encoder");
    return with(
        settings -> settings.overrides.withObjectProperty("transformer").put("encoder", encoder));
  }

  /**
   * Chooses what a transformer finds first, by default the short mentions. It implies a
   * transformer.
   */
  public Trainer order(Order order) {
    String name = Names.of(order);
    return with(
        settings -> settings.overrides.withObjectProperty("transformer").put("order", name));
  }

  /** Lays a JSON file of settings over the default recipe. The other methods override both. */
  public Trainer recipe(Path file) {
    requireNonNull(file, "file");
    return with(settings -> settings.recipe = file);
  }

  /**
   * Sets the most epochs to train, at least 1. Unless a recipe states them, they follow the data.
   */
  public Trainer epochs(int epochs) {
    if (epochs < 1) {
      throw new IllegalArgumentException("epochs must be at least 1, but is " + epochs);
    }
    return with(settings -> settings.overrides.put("epochs", epochs));
  }

  /** Sets the seed of all randomness. */
  public Trainer seed(int seed) {
    return with(settings -> settings.overrides.put("seed", seed));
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
    StoredModel from = settings.from == null ? null : StoredModel.read(settings.from);
    Recipe recipe =
        Recipe.read(settings.recipe, architectureOf(settings, from), settings.overrides, from);
    Report report =
        new Report(settings.listener::message, settings.listener::progress, settings.isCancelled);
    TrainingRun run =
        new TrainingRun(from, settings.keepLabels, settings.resume, report, settings.terminal);
    Teaching teaching = settings.teaching;
    if (teaching == null) {
      run.run(recipe, () -> goldData(settings, report), folder);
    } else {
      try (Teacher teacher =
          new Teacher(teaching.model(), settings.teacherLabels, UserCache.folder("labels"))) {
        Distillation distillation =
            new Distillation(teacher, teaching.unlabelled(), teaching.options());
        boolean hasGold = settings.train != null || settings.dev != null;
        Supplier<TrainingData> data =
            () ->
                distillation.addTo(hasGold ? goldData(settings, report) : null, report::preparing);
        distillation.compare(folder, run.run(recipe, data, folder), hasGold).forEach(report::line);
      }
    }
    report.line("Wrote " + folder);
  }

  private static TrainingData goldData(Settings settings, Report report) {
    Function<Input, TrainingData.Part> read =
        input ->
            new TrainingData.Part(
                input.name(),
                input.documents().apply(settings.reading, report),
                settings.widenMentions);
    return TrainingData.of(
        settings.train == null ? null : read.apply(settings.train),
        settings.dev == null ? null : read.apply(settings.dev),
        report::preparing);
  }

  /** Null if it is left to the recipe. */
  private static @Nullable Architecture architectureOf(
      Settings settings, @Nullable StoredModel from) {
    Architecture asked = settings.architecture;
    JsonNode transformer = settings.overrides.path("transformer");
    if (!transformer.isEmpty()) {
      if (asked != null && asked != Architecture.TRANSFORMER) {
        throw new IllegalArgumentException(
            "An encoder and an order are for a transformer, not for " + Names.of(asked));
      }
      asked = Architecture.TRANSFORMER;
    }
    if (from != null
        && (transformer.has("encoder") || (asked != null && asked != from.architecture()))) {
      throw new NestnerException(
          "The model to start from is a %s network, and settles the architecture and any encoder."
              .formatted(Names.of(from.architecture())));
    }
    return from == null ? asked : from.architecture();
  }

  private Trainer with(Consumer<Settings> change) {
    return new Trainer(changes.andThen(change));
  }
}

package org.nestner;

import static java.util.Objects.requireNonNull;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.Limits;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.engine.Engine;
import org.nestner.internal.engine.Model;
import org.nestner.internal.engine.WarmUp;
import org.nestner.internal.model.BundledModel;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.pipeline.Entities;
import org.nestner.internal.pipeline.Findings;
import org.nestner.internal.pipeline.Labels;
import org.nestner.internal.pipeline.Linking;
import org.nestner.internal.text.Input;

/**
 * Finds nested named entities.
 *
 * <pre>{@code
 * try (Recognizer ner = Recognizer.builder().build()) {
 *   for (Mention mention : ner.recognize("Ann Lee joined the Bank of England.")) {
 *     System.out.println(mention.label() + ": " + mention.text());
 *   }
 * }
 * }</pre>
 *
 * <p>Build one and share it: it is thread-safe, and it holds the model's weights outside the Java
 * heap until it is closed. Results are immutable, and ordered by start, then longest first. On a
 * CPU backend they do not depend on the other texts of a call or on the number of threads.
 *
 * <p>Every {@code recognize} method throws {@link IllegalStateException} after {@link #close},
 * {@link IllegalArgumentException} for a policy or a label that it lacks, {@link
 * UnreadableInputException} for an input of more than 16,777,216 characters or in a script that no
 * model knows, and {@link java.util.concurrent.CancellationException} if its thread is interrupted,
 * leaving the thread's interrupt status set.
 */
public final class Recognizer implements AutoCloseable {
  private static final int MAX_THREADS = 1024;

  private static final Cleaner CLEANER = Cleaner.create();

  private final Engine engine;
  private final List<Source> sources;
  private final Labels labels;
  private final Cleaner.Cleanable release;

  private Recognizer(Engine engine, List<Source> sources) {
    this.engine = engine;
    this.sources = List.copyOf(sources);
    this.labels =
        new Labels(
            Stream.concat(
                sources.stream().map(Source::labels), engine.models().stream().map(Model::labels)),
            engine.takesAnyLabel());
    this.release = CLEANER.register(this, engine::close);
  }

  /** Starts a recognizer that runs {@code english}, unless the builder is given other models. */
  public static Builder builder() {
    return new Builder();
  }

  /** Starts a recognizer for a bundled model, such as {@code "biomedical"}. */
  public static Builder builder(String name) {
    requireNonNull(name, "name");
    return builder().add(() -> ModelFolder.bundled(name));
  }

  /**
   * Starts a recognizer for a model folder on the class path, such as {@code "models/news"}. It may
   * be in a jar, or in a jar within a jar as Spring Boot packs them.
   */
  public static Builder builder(ClassLoader loader, String folder) {
    return builder().model(loader, folder);
  }

  /** Starts a recognizer for a model folder, on any file system, such as that of a zip file. */
  public static Builder builder(Path folder) {
    return builder().model(folder);
  }

  /** The pipeline, from the caller's inputs to their mentions. */
  private <T> List<List<Mention>> run(List<T> given, Function<T, Input> split, Options options) {
    Predicate<Mention> wanted = labels.filter(options);
    Workers workers = engine.workers();

    // Each text is tidied and cut into sentences once, for all that read it.
    List<Input> inputs = workers.map(given, split);
    engine.requireReadable(inputs, options);

    // Every source and model is asked.
    List<Findings> all = inputs.stream().map(Findings::new).toList();
    for (Source source : sources) {
      workers.forEach(all, findings -> findings.ask(source));
    }
    for (Model model : engine.models()) {
      Iterator<List<Mention>> found = model.find(inputs, options).iterator();
      all.forEach(findings -> findings.add(found.next(), model.config().propagation()));
    }

    // The stages that need a whole document follow, and parents are settled last.
    return Collections.unmodifiableList(
        workers.map(
            all,
            findings -> {
              Input input = findings.input();
              findings.propagateNames();
              List<Mention> mentions = findings.merged(wanted);
              int[] entities = Entities.number(mentions, input);
              return Linking.link(mentions, entities, input.offsets(options.offsets()));
            }));
  }

  /** Finds the mentions in a text. Their offsets suit {@link String#substring(int, int)}. */
  public List<Mention> recognize(String text) {
    return recognize(text, Options.defaults());
  }

  /** Like {@link #recognize(String)}, with options. */
  public List<Mention> recognize(String text, Options options) {
    return recognizeAll(List.of(requireNonNull(text, "text")), options).get(0);
  }

  /** Finds the mentions in each text, in batches, which is faster than a call for each. */
  public List<List<Mention>> recognizeAll(List<String> texts) {
    return recognizeAll(texts, Options.defaults());
  }

  /** Like {@link #recognizeAll(List)}, with options. */
  public List<List<Mention>> recognizeAll(List<String> texts, Options options) {
    List<String> copies = copy(texts, "texts");
    requireWithinLimit(copies, String::length);
    requireNonNull(options, "options");
    return whileOpen(
        () -> run(copies, text -> Input.ofText(text, options, engine::knows), options));
  }

  /**
   * Finds the mentions in one sentence that is already split. Offsets count words, and a mention's
   * text is its words joined by a space.
   */
  public List<Mention> recognizeWords(List<String> words) {
    return recognizeWords(words, Options.defaults());
  }

  /** Like {@link #recognizeWords(List)}, with options. */
  public List<Mention> recognizeWords(List<String> words, Options options) {
    return recognizeAllWords(List.of(requireNonNull(words, "words")), options).get(0);
  }

  /** Like {@link #recognizeWords(List)}, for many sentences in batches. */
  public List<List<Mention>> recognizeAllWords(List<? extends List<String>> sentences) {
    return recognizeAllWords(sentences, Options.defaults());
  }

  /** Like {@link #recognizeAllWords(List)}, with options. */
  public List<List<Mention>> recognizeAllWords(
      List<? extends List<String>> sentences, Options options) {
    List<List<String>> copies =
        copy(sentences, "sentences").stream().map(words -> copy(words, "words")).toList();
    requireWithinLimit(copies, Limits::length);
    requireNonNull(options, "options");
    return whileOpen(() -> run(copies, Input::ofWords, options));
  }

  /** The labels that its models and sources can give, in alphabetical order. */
  public List<String> labels() {
    return labels.all();
  }

  /**
   * Whether one of its models, such as GLiNER, has no labels of its own. Every call must then name
   * those to look for, in {@link Options#labels(java.util.Collection)}.
   */
  public boolean takesAnyLabel() {
    return engine.takesAnyLabel();
  }

  /**
   * Says which backend and precision are in use, and why faster ones were passed over. The wording
   * is for people and may change.
   */
  public String backendReport() {
    return engine.backendReport();
  }

  /** Runs sample text for a moment, so that the first real call is not slowed by the JIT. */
  public void warmUp() {
    Options usual = Options.defaults();
    Options options = takesAnyLabel() ? usual.labels(List.of("person")) : usual;
    WarmUp.run(texts -> recognizeAll(texts, options));
  }

  /**
   * Refuses new calls at once, waits for running ones, and frees the model. Closing twice is
   * harmless. A recognizer that is dropped without this is freed whenever the garbage collector
   * finds it.
   */
  @Override
  public void close() {
    // Directly too, since a second clean() would not wait for the first.
    engine.close();
    release.clean();
  }

  /** Without the fence, the cleaner could close the engine as a caller's last call begins. */
  private <T> T whileOpen(Supplier<T> call) {
    try {
      return engine.whileOpen(call);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  private static <T> void requireWithinLimit(List<T> inputs, ToLongFunction<T> length) {
    for (int i = 0; i < inputs.size(); i++) {
      Optional<String> problem = Limits.problem(length.applyAsLong(inputs.get(i)));
      if (problem.isPresent()) {
        throw new UnreadableInputException(i, problem.get());
      }
    }
  }

  private static <T> List<T> copy(List<T> items, String name) {
    List<T> copy = new ArrayList<>(requireNonNull(items, name));
    int missing = copy.indexOf(null);
    if (missing >= 0) {
      throw new NullPointerException(name + " has null at index " + missing);
    }
    return copy;
  }

  /** Settings that are fixed for a recognizer's life. Not thread-safe. */
  public static final class Builder {
    private final List<Supplier<ModelFolder>> models = new ArrayList<>();
    private final List<Source> sources = new ArrayList<>();
    private boolean usesDefaultModel = true;
    private Backend backend = Backend.AUTO;
    private @Nullable Precision precision;
    private int threads = Math.min(Runtime.getRuntime().availableProcessors(), MAX_THREADS);

    private Builder() {}

    /**
     * Adds a model, named as on the command line: a model folder if there is one at this path, else
     * a bundled model. {@code "none"} is {@link #noModel}.
     */
    public Builder model(String nameOrFolder) {
      requireNonNull(nameOrFolder, "nameOrFolder");
      return ModelFolder.meansNone(nameOrFolder)
          ? noModel()
          : add(() -> ModelFolder.named(nameOrFolder));
    }

    /** Adds a model folder, on any file system. */
    public Builder model(Path folder) {
      requireNonNull(folder, "folder");
      return add(() -> ModelFolder.open(folder));
    }

    /** Adds a model folder on the class path. */
    public Builder model(ClassLoader loader, String folder) {
      requireNonNull(loader, "loader");
      requireNonNull(folder, "folder");
      return add(() -> ModelFolder.onClassPath(loader, folder));
    }

    /** Leaves the default model out, so that sources can run alone. */
    public Builder noModel() {
      usesDefaultModel = false;
      return this;
    }

    /** Adds rules or a detector. Its mentions nest with all others, and may cross them. */
    public Builder source(Source source) {
      sources.add(requireNonNull(source, "source"));
      return this;
    }

    /** Chooses the backend. The default is {@link Backend#AUTO}. */
    public Builder backend(Backend backend) {
      this.backend = requireNonNull(backend, "backend");
      return this;
    }

    /**
     * Demands a precision. By default the model's preference is used where the backend has it, and
     * the backend's own elsewhere.
     */
    public Builder precision(Precision precision) {
      this.precision = requireNonNull(precision, "precision");
      return this;
    }

    /**
     * Sets how many threads work on a call, the caller's included, from 1 to 1024. With 1, calls
     * run on the caller's thread alone. The default is the number of processors.
     */
    public Builder threads(int threads) {
      if (threads < 1 || threads > MAX_THREADS) {
        throw new IllegalArgumentException(
            "threads must be from 1 to " + MAX_THREADS + ", but is " + threads);
      }
      this.threads = threads;
      return this;
    }

    /**
     * Validates and loads the models.
     *
     * @throws ModelException if a model is missing, damaged or too new
     * @throws BackendUnavailableException if the backend or precision asked for cannot run here
     * @throws IllegalArgumentException if there is neither a model nor a source
     */
    public Recognizer build() {
      List<Supplier<ModelFolder>> folders =
          usesDefaultModel ? List.of(() -> ModelFolder.bundled(BundledModel.DEFAULT)) : models;
      if (folders.isEmpty() && sources.isEmpty()) {
        throw new IllegalArgumentException("With no model, there must be rules to run.");
      }
      return new Recognizer(Engine.open(folders, backend, precision, threads), sources);
    }

    private Builder add(Supplier<ModelFolder> model) {
      models.add(model);
      return noModel();
    }
  }
}

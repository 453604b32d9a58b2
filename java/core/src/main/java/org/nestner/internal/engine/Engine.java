package org.nestner.internal.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.Backend;
import org.nestner.Mention;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.Precision;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.nesting.FoundMention;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.Window;
import org.nestner.internal.text.Sentence;
import org.nestner.internal.text.Splitter;
import org.nestner.internal.text.TidySplitter;

/** Everything behind a {@code Recognizer}: a loaded model, its threads, and their lifetime. */
public final class Engine implements AutoCloseable {
  /** One input's mentions under each policy, and under the one that the call or the model chose. */
  public record ByPolicy(List<Mention> chosen, Map<Policy, List<Mention>> all) {}

  /** One input, cut up for the network. */
  private record Split(List<Reading> readings, Mentions.Excerpts excerpts) {}

  private final ModelConfig config;
  private final Splitter splitter;
  private final Splitter tidySplitter;
  private final Backends.Loaded loaded;
  private final Workers workers;
  private final BatchRunner runner;
  private final @Nullable Engine kept;
  private final ReadWriteLock lifetime = new ReentrantReadWriteLock();
  private volatile boolean closing;
  private boolean freed;

  private Engine(
      ModelConfig config, Backends.Loaded loaded, Workers workers, @Nullable Engine kept) {
    this.kept = kept;
    this.config = config;
    this.splitter =
        loaded
            .network()
            .ownSplitter()
            .or(() -> ModelConfig.splitterNamed(config.splitter()))
            .orElseThrow();
    this.tidySplitter = new TidySplitter(splitter, loaded.network()::knows);
    this.loaded = loaded;
    this.workers = workers;
    this.runner =
        new BatchRunner(loaded.device(), loaded.network(), config.network().taggers(), workers);
  }

  public static Engine open(
      ModelFolder folder, Backend backend, @Nullable Precision precision, int threads) {
    Workers workers = new Workers(threads);
    try {
      return open(folder, backend, precision, workers);
    } catch (RuntimeException | Error e) {
      workers.close();
      throw e;
    }
  }

  private static Engine open(
      ModelFolder folder, Backend backend, @Nullable Precision precision, Workers workers) {
    ModelConfig config = ModelConfig.read(folder.config());
    Engine kept =
        config.keptLabels().isEmpty() ? null : open(folder.kept(), backend, precision, workers);
    try {
      if (kept != null && !kept.config.allLabels().containsAll(config.keptLabels())) {
        throw folder.config().invalid("keptLabels", "must be labels of the kept model");
      }
      return new Engine(
          config, Backends.load(folder, config, backend, precision, workers), workers, kept);
    } catch (RuntimeException | Error e) {
      try (kept) {
        throw e;
      }
    }
  }

  /** Runs a network that the caller has loaded, and takes over its device and threads. */
  public static Engine around(ModelConfig config, Device device, Network network, Workers workers) {
    return new Engine(
        config, new Backends.Loaded(device, network, device.description()), workers, null);
  }

  public ModelConfig config() {
    return config;
  }

  public String backendReport() {
    return loaded.report();
  }

  public List<List<Mention>> recognizeTexts(List<String> texts, Options options) {
    return withKept(
        engine -> engine.recognizeTexts(texts, options),
        () -> recognize(splitTexts(texts, options), options),
        this::merged);
  }

  public List<List<Mention>> recognizeWords(List<List<String>> sentences, Options options) {
    return withKept(
        engine -> engine.recognizeWords(sentences, options),
        () -> recognize(splitWords(sentences), options),
        this::merged);
  }

  /** Like {@link #recognizeTexts}, under every policy from one run of the taggers. */
  public List<ByPolicy> recognizeTextsByPolicy(List<String> texts, Options options) {
    return withKept(
        engine -> engine.recognizeTextsByPolicy(texts, options),
        () -> recognizeByPolicy(splitTexts(texts, options), options),
        this::merged);
  }

  /** Like {@link #recognizeWords}, under every policy from one run of the taggers. */
  public List<ByPolicy> recognizeWordsByPolicy(List<List<String>> sentences, Options options) {
    return withKept(
        engine -> engine.recognizeWordsByPolicy(sentences, options),
        () -> recognizeByPolicy(splitWords(sentences), options),
        this::merged);
  }

  @Override
  public void close() {
    closing = true;
    Lock lock = lifetime.writeLock();
    lock.lock();
    try {
      if (!freed) {
        freed = true;
        workers.close();
        try (kept) {
          runner.close();
        } finally {
          loaded.device().close();
        }
      }
    } finally {
      lock.unlock();
    }
  }

  private <T> List<T> withKept(
      Function<Engine, List<T>> sameCall, Supplier<List<T>> own, BinaryOperator<T> merge) {
    return whileOpen(
        () -> {
          List<T> results = own.get();
          if (kept == null) {
            return results;
          }
          Iterator<T> others = sameCall.apply(kept).iterator();
          return results.stream().map(result -> merge.apply(result, others.next())).toList();
        });
  }

  private List<Mention> merged(List<Mention> own, List<Mention> ofKept) {
    Map<List<Object>, Mention> all = new LinkedHashMap<>();
    Stream.concat(
            own.stream(),
            ofKept.stream().filter(each -> config.keptLabels().contains(each.label())))
        .forEach(each -> all.putIfAbsent(List.of(each.start(), each.end(), each.label()), each));
    return FoundMention.linked(List.copyOf(all.values()));
  }

  private ByPolicy merged(ByPolicy own, ByPolicy ofKept) {
    Map<Policy, List<Mention>> all = new EnumMap<>(own.all());
    ofKept.all().forEach((policy, mentions) -> all.merge(policy, mentions, this::merged));
    return new ByPolicy(merged(own.chosen(), ofKept.chosen()), all);
  }

  private <T> T whileOpen(Supplier<T> call) {
    Lock lock = lifetime.readLock();
    // Unlike lock(), this never queues behind a close() that waits for a long call.
    if (closing || !lock.tryLock()) {
      throw closedAlready();
    }
    try {
      if (closing) {
        throw closedAlready();
      }
      return call.get();
    } finally {
      lock.unlock();
    }
  }

  private static IllegalStateException closedAlready() {
    return new IllegalStateException("This recognizer is closed.");
  }

  private List<Split> splitTexts(List<String> texts, Options options) {
    Splitter chosen = options.verbatim() ? splitter : tidySplitter;
    Network network = loaded.network();
    Function<List<String>, List<Window>> windows =
        options.verbatim() ? network::windows : network::windowsOfProse;
    return workers.map(
        texts, text -> split(chosen.split(text, options.sentences()), windows, text::substring));
  }

  private List<Split> splitWords(List<List<String>> sentences) {
    return workers.map(
        sentences,
        words ->
            split(
                splitter.split(words).map(List::of).orElse(List.of()),
                loaded.network()::windows,
                (start, end) -> String.join(" ", words.subList(start, end))));
  }

  private static Split split(
      List<Sentence> sentences,
      Function<List<String>, List<Window>> windows,
      Mentions.Excerpts excerpts) {
    List<Reading> readings = new ArrayList<>(sentences.size());
    for (Sentence sentence : sentences) {
      for (Window window : windows.apply(sentence.words())) {
        readings.add(new Reading(sentence, window));
      }
    }
    return new Split(readings, excerpts);
  }

  private List<List<Mention>> recognize(List<Split> inputs, Options options) {
    run(inputs, options, List.of(Selection.of(config.policies(), options)));
    return Collections.unmodifiableList(workers.map(inputs, input -> mentions(input, 0)));
  }

  private List<ByPolicy> recognizeByPolicy(List<Split> inputs, Options options) {
    List<Policy> policies = List.of(Policy.values());
    run(
        inputs,
        options,
        policies.stream()
            .map(policy -> Selection.of(config.policies(), options.policy(policy)))
            .toList());
    Policy chosen = options.policy().or(config::defaultPolicy).orElseThrow();
    List<ByPolicy> results = new ArrayList<>(inputs.size());
    for (Split input : inputs) {
      Map<Policy, List<Mention>> all = new EnumMap<>(Policy.class);
      policies.forEach(policy -> all.put(policy, mentions(input, policies.indexOf(policy))));
      results.add(new ByPolicy(Objects.requireNonNull(all.get(chosen)), all));
    }
    return results;
  }

  private void run(List<Split> inputs, Options options, List<Selection> selections) {
    List<Reading> all = new ArrayList<>();
    inputs.forEach(input -> all.addAll(input.readings()));
    runner.run(all, options.maxPasses(), selections);
  }

  private List<Mention> mentions(Split input, int selection) {
    return Mentions.of(input.readings(), selection, config.labels(), input.excerpts());
  }
}

package org.nestner.internal.engine;

import org.nestner.internal.backend.Device;
import org.nestner.internal.network.Network;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.nestner.Backend;
import org.nestner.Mention;
import org.nestner.Options;
import org.nestner.Precision;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.network.Window;
import org.nestner.internal.text.Sentence;
import org.nestner.internal.text.Splitter;

/** Everything behind a {@code Recognizer}: a loaded model, its threads, and their lifetime. */
public final class Engine implements AutoCloseable {
  private final ModelConfig config;
  private final Splitter splitter;
  private final Backends.Loaded loaded;
  private final Workers workers;
  private final BatchRunner runner;
  private final ReadWriteLock lifetime = new ReentrantReadWriteLock();
  private boolean closed;

  private Engine(ModelConfig config, Backends.Loaded loaded, Workers workers) {
    this.config = config;
    this.splitter =
        loaded.network().ownSplitter().or(() -> Splitter.named(config.splitter())).orElseThrow();
    this.loaded = loaded;
    this.workers = workers;
    this.runner =
        new BatchRunner(loaded.device(), loaded.network(), config.network().taggers(), workers);
  }

  public static Engine open(
      ModelFolder folder, Backend backend, @Nullable Precision precision, int threads) {
    ModelConfig config = ModelConfig.read(folder.config());
    Workers workers = new Workers(threads);
    try {
      return new Engine(
          config, Backends.load(folder, config, backend, precision, workers), workers);
    } catch (RuntimeException | Error e) {
      workers.close();
      throw e;
    }
  }

  /** Runs a network that the caller has loaded, and takes over its device and threads. */
  public static Engine around(ModelConfig config, Device device, Network network, Workers workers) {
    return new Engine(config, new Backends.Loaded(device, network, device.description()), workers);
  }

  public ModelConfig config() {
    return config;
  }

  public String backendReport() {
    return loaded.report();
  }

  public List<List<Mention>> recognizeTexts(List<String> texts, Options options) {
    return recognize(
        texts, text -> splitter.split(text, options.sentences()), text -> text::substring, options);
  }

  public List<List<Mention>> recognizeWords(List<List<String>> sentences, Options options) {
    return recognize(
        sentences,
        words -> splitter.split(words).map(List::of).orElse(List.of()),
        words -> (start, end) -> String.join(" ", words.subList(start, end)),
        options);
  }

  @Override
  public void close() {
    Lock lock = lifetime.writeLock();
    lock.lock();
    try {
      if (!closed) {
        closed = true;
        workers.close();
        try {
          runner.close();
        } finally {
          loaded.device().close();
        }
      }
    } finally {
      lock.unlock();
    }
  }

  private <T> List<List<Mention>> recognize(
      List<T> inputs,
      Function<T, List<Sentence>> split,
      Function<T, Mentions.Excerpts> excerpts,
      Options options) {
    Lock lock = lifetime.readLock();
    lock.lock();
    try {
      if (closed) {
        throw new IllegalStateException("This recognizer is closed.");
      }
      Selection selection = Selection.of(config.policies(), options);
      List<List<Reading>> byInput = new ArrayList<>(inputs.size());
      List<Reading> all = new ArrayList<>();
      for (T input : inputs) {
        List<Reading> readings = readings(split.apply(input));
        byInput.add(readings);
        all.addAll(readings);
      }
      runner.run(all, options.maxPasses(), selection);
      List<List<Mention>> results = new ArrayList<>(inputs.size());
      for (int i = 0; i < inputs.size(); i++) {
        results.add(Mentions.of(byInput.get(i), config.labels(), excerpts.apply(inputs.get(i))));
      }
      return Collections.unmodifiableList(results);
    } finally {
      lock.unlock();
    }
  }

  private List<Reading> readings(List<Sentence> sentences) {
    List<Reading> readings = new ArrayList<>(sentences.size());
    for (Sentence sentence : sentences) {
      for (Window window : loaded.network().windows(sentence.words())) {
        readings.add(new Reading(sentence, window));
      }
    }
    return readings;
  }
}

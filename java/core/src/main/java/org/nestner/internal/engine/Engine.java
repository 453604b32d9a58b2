package org.nestner.internal.engine;

import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.nestner.Backend;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.Precision;
import org.nestner.UnreadableInputException;
import org.nestner.internal.Limits;
import org.nestner.internal.Names;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.text.Input;
import org.nestner.internal.text.Scripts;

/** What a {@code Recognizer} must free: its loaded models and their threads. */
public final class Engine implements AutoCloseable {
  private final List<Model> models = new ArrayList<>();
  private final Workers workers;
  private final ReadWriteLock lifetime = new ReentrantReadWriteLock();
  private volatile boolean closing;
  private boolean freed;

  private Engine(int threads) {
    workers = new Workers(threads);
  }

  public static Engine open(
      List<Supplier<ModelFolder>> folders,
      Backend backend,
      @Nullable Precision precision,
      int threads) {
    Engine engine = new Engine(threads);
    try {
      for (Supplier<ModelFolder> opener : folders) {
        try (ModelFolder folder = opener.get()) {
          engine.load(folder.name(), folder, List.of(), backend, precision);
        }
      }
      return engine;
    } catch (RuntimeException | Error e) {
      try (engine) {
        throw e;
      }
    }
  }

  /** A folder may hold a further model, of which only some labels count. */
  private void load(
      String name,
      ModelFolder folder,
      List<String> only,
      Backend backend,
      @Nullable Precision precision) {
    ModelConfig config = ModelConfig.read(folder.config());
    if (!config.allLabels().containsAll(only)) {
      throw folder.config().invalid("labels", "must hold every label that is kept from it");
    }
    Model model = Backends.load(name, folder, config, backend, precision, workers);
    models.add(only.isEmpty() ? model : model.giving(only));
    List<String> kept =
        config.keptLabels().stream().filter(each -> only.isEmpty() || only.contains(each)).toList();
    if (!kept.isEmpty()) {
      load(name, folder.kept(), kept, backend, precision);
    }
  }

  public List<Model> models() {
    return models;
  }

  public Workers workers() {
    return workers;
  }

  /** Whether any model has an entry for a whole word. */
  public boolean knows(String word) {
    return models.stream().anyMatch(model -> model.knows(word));
  }

  public boolean takesAnyLabel() {
    return models.stream().anyMatch(model -> model.config().network().takesAnyLabel());
  }

  public String backendReport() {
    return models.isEmpty()
        ? "none: there is no model"
        : models.stream().map(Model::backendReport).distinct().collect(Collectors.joining("\n"));
  }

  /** Refuses a call that the models could only answer wrongly. */
  public void requireReadable(List<Input> inputs, Options options) {
    Policy policy = options.policy().orElse(Policy.UNION);
    boolean hasPolicy = models.isEmpty();
    boolean readsAnything = models.isEmpty();
    Set<UnicodeScript> known = EnumSet.noneOf(UnicodeScript.class);
    for (Model model : models) {
      hasPolicy |= model.config().network().hasPolicy(policy);
      readsAnything |= model.config().scripts().isEmpty();
      known.addAll(model.config().scripts());
    }
    int labels = options.labels().size();
    if ((labels == 0 || labels > Limits.LABELS) && takesAnyLabel()) {
      throw new IllegalArgumentException(
          "This model has no labels of its own. Name from 1 to %s labels to look for, as in --labels 'drug,side effect'."
              .formatted(Limits.LABELS));
    }
    if (!hasPolicy) {
      throw new IllegalArgumentException(
          "This model has one tagger, so there is no policy to choose.");
    }
    for (int i = 0; !readsAnything && i < inputs.size(); i++) {
      Optional<UnicodeScript> unknown = Scripts.unknownIn(inputs.get(i).original(), known);
      if (unknown.isPresent()) {
        throw new UnreadableInputException(
            i,
            "it is mostly in the %s script, and the model knows only %s. Use a model for its language"
                .formatted(Names.of(unknown.get()), Names.list(known)));
      }
    }
  }

  public <T> T whileOpen(Supplier<T> call) {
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

  @Override
  public void close() {
    closing = true;
    Lock lock = lifetime.writeLock();
    lock.lock();
    try {
      if (!freed) {
        freed = true;
        workers.close();
        closeFrom(0);
      }
    } finally {
      lock.unlock();
    }
  }

  /** Closes every model, even if one fails to. */
  private void closeFrom(int index) {
    if (index < models.size()) {
      try {
        models.get(index).close();
      } finally {
        closeFrom(index + 1);
      }
    }
  }

  private static IllegalStateException closedAlready() {
    return new IllegalStateException("This recognizer is closed.");
  }
}

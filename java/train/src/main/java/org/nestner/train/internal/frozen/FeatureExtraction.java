package org.nestner.train.internal.frozen;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.nestner.NestnerException;
import org.nestner.Precision;
import org.nestner.internal.Draft;
import org.nestner.internal.FileErrors;
import org.nestner.internal.Interrupts;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.engine.Backends;
import org.nestner.internal.json.Json;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.WordBatch;

/**
 * Runs a frozen part of a network over all sentences, on the fastest backend that loads.
 *
 * @param name what progress reports call the part
 * @param precision the one to compute in, if the backend has it
 * @param weights hands the part's tensors and files to a writer
 * @param loading reads them back
 */
public record FeatureExtraction(
    String name,
    Precision precision,
    Consumer<ModelFolderWriter> weights,
    Function<LayerLoader, Extractor> loading) {
  private static final long REPORT_NANOS = TimeUnit.SECONDS.toNanos(30);

  /** The part, loaded on a device. */
  public interface Extractor {
    Tensor features(Workspace workspace, WordBatch batch);
  }

  public void fill(FeatureStore store, Set<List<String>> sentences, Consumer<String> log) {
    try (Workers workers = new Workers(Runtime.getRuntime().availableProcessors())) {
      Backends.Opened fastest = Backends.openFastest(precision, workers);
      try (Device device = fastest.device();
          Workspace workspace = device.newWorkspace()) {
        Extractor extractor = load(fastest);
        int done = 0;
        long reportDue = System.nanoTime();
        for (List<List<String>> batch : batches(sentences, device.batchWords())) {
          Interrupts.check();
          store.add(batch, workspace.download(extractor.features(workspace, WordBatch.of(batch))));
          workspace.reset();
          done += batch.size();
          if (System.nanoTime() - reportDue > 0 || done == sentences.size()) {
            log.accept("frozen %s: %s of %s sentences".formatted(name, done, sentences.size()));
            reportDue = System.nanoTime() + REPORT_NANOS;
          }
        }
      }
    }
  }

  /** The engine loads only from a model folder, so the part briefly gets one of its own. */
  private Extractor load(Backends.Opened on) {
    try (Draft scratch =
        new Draft(Path.of(System.getProperty("java.io.tmpdir"), "nestner-frozen"))) {
      ModelFolderWriter writer = new ModelFolderWriter();
      weights.accept(writer);
      writer.write(scratch.path(), Json.object());
      try (ModelFolder model = ModelFolder.open(scratch.path())) {
        return loading.apply(
            new LayerLoader(model, model.weights(), on.device(), on.precision(), ""));
      }
    } catch (IOException e) {
      throw new NestnerException(FileErrors.inTemporaryFolder(e), e);
    }
  }

  private static List<List<List<String>>> batches(Set<List<String>> sentences, int batchWords) {
    List<List<String>> sorted = new ArrayList<>(sentences);
    sorted.sort(Comparator.comparingInt(List::size));
    List<List<List<String>>> batches = new ArrayList<>();
    int words = batchWords;
    for (List<String> sentence : sorted) {
      if (words >= batchWords) {
        batches.add(new ArrayList<>());
        words = 0;
      }
      batches.get(batches.size() - 1).add(sentence);
      words += sentence.size();
    }
    return batches;
  }
}

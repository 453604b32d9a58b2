package org.nestner.train.internal.embed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.nestner.Backend;
import org.nestner.BackendUnavailableException;
import org.nestner.NestnerException;
import org.nestner.Precision;
import org.nestner.importer.internal.ModelPart;
import org.nestner.internal.FileErrors;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.engine.Backends;
import org.nestner.internal.json.Json;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.embed.Embedder;
import org.nestner.internal.network.embed.EmbedderConfig;

/** Runs a frozen embedder over all sentences, in fp32 on the fastest backend that loads. */
record FeatureExtraction(EmbedderConfig config, ModelPart weights, Preparation preparation) {
  private static final long REPORT_NANOS = TimeUnit.SECONDS.toNanos(30);

  void into(FeatureStore store) {
    try (Workers workers = new Workers(Runtime.getRuntime().availableProcessors());
        Device device = fastestDevice(workers);
        Workspace workspace = device.newWorkspace()) {
      Embedder embedder = load(device);
      int done = 0;
      long reportDue = System.nanoTime();
      for (List<List<String>> batch : batches(device.batchWords())) {
        if (Thread.currentThread().isInterrupted()) {
          throw new CancellationException("Training was interrupted.");
        }
        store.add(
            batch,
            workspace.download(workspace.gather(embedder.embed(workspace, WordBatch.of(batch)))));
        workspace.reset();
        done += batch.size();
        if (System.nanoTime() - reportDue > 0 || done == preparation.sentences().size()) {
          report(done);
          reportDue = System.nanoTime() + REPORT_NANOS;
        }
      }
    }
  }

  private void report(int done) {
    String type = config.toJson().path("type").asText();
    preparation
        .log()
        .accept(
            "frozen %s: %s of %s sentences".formatted(type, done, preparation.sentences().size()));
  }

  private static Device fastestDevice(Workers workers) {
    for (Backend backend : Backends.ORDER) {
      try {
        return Backends.provider(backend).open(workers);
      } catch (BackendUnavailableException ignored) {
        // The last backend runs anywhere.
      }
    }
    throw new AssertionError("The pure-Java backend is always available");
  }

  /** The engine loads only from a model folder, so the embedder briefly gets one of its own. */
  private Embedder load(Device device) {
    try {
      Path folder = Files.createTempDirectory("nestner-embedder");
      try {
        ModelFolderWriter writer = new ModelFolderWriter();
        weights.addTo(writer, "", preparation.storage());
        writer.write(folder, Json.object());
        try (ModelFolder model = ModelFolder.open(folder)) {
          return config.load(new LayerLoader(model, model.weights(), device, Precision.FP32, ""));
        }
      } finally {
        ModelFolderWriter.deleteFlatFolder(folder);
      }
    } catch (IOException e) {
      throw new NestnerException(
          "Cannot use the temporary folder: " + FileErrors.reason(e) + ".", e);
    }
  }

  private List<List<List<String>>> batches(int batchWords) {
    List<List<String>> sorted = new ArrayList<>(preparation.sentences());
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

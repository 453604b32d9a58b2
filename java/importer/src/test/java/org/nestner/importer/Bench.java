package org.nestner.importer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;
import org.nestner.Backend;
import org.nestner.Precision;
import org.nestner.internal.backend.Decoded;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.engine.Backends;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.nesting.Iteration;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.crf.CrfNetwork;
import org.nestner.internal.network.embed.Embedder;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.testing.LoadedNetwork;

/** A device with one workspace, on which tests run a model's parts in fp32. */
public final class Bench implements AutoCloseable {
  private final Workers workers = new Workers(1);
  private final Device device;
  private final Workspace workspace;

  public Bench(Backend backend) {
    device = Backends.provider(backend).open(workers);
    workspace = device.newWorkspace();
  }

  /** Every sample with every backend that runs here. */
  public static Stream<Arguments> onEveryBackend(String... samples) {
    return LoadedNetwork.backends().stream()
        .flatMap(backend -> Stream.of(samples).map(sample -> Arguments.of(sample, backend)));
  }

  /** Checks rows of numbers from Python, which are rounded to five decimals. */
  public static void assertClose(Matrix actual, JsonNode rows, float tolerance) {
    assertThat(actual.rows()).isEqualTo(rows.size());
    float[] expected = Samples.floats(rows.valueStream().flatMap(JsonNode::valueStream).toList());
    assertThat(actual.values().length).isEqualTo(expected.length);
    // Math.max passes NaN on, which then fails the comparison.
    double worst =
        IntStream.range(0, expected.length)
            .mapToDouble(i -> Math.abs(actual.values()[i] - expected[i]))
            .reduce(0, Math::max);
    assertThat(worst <= tolerance).as("largest difference %s", worst).isTrue();
  }

  public Device device() {
    return device;
  }

  public Workspace workspace() {
    return workspace;
  }

  public CrfNetwork network(Path model, Precision precision) {
    try (ModelFolder folder = ModelFolder.open(model)) {
      return (CrfNetwork) ModelConfig.read(folder.config()).load(folder, device, precision);
    }
  }

  public Embedder embedder(EmbedderConfig config, Path model) {
    try (ModelFolder folder = ModelFolder.open(model)) {
      return config.load(new LayerLoader(folder, folder.weights(), device, Precision.FP32, ""));
    }
  }

  public Matrix embed(Embedder embedder, List<List<String>> sentences) {
    return workspace.download(workspace.gather(embedder.embed(workspace, WordBatch.of(sentences))));
  }

  /** What one pass computed. */
  public record Step(Matrix emissions, Decoded decoded) {}

  /** Iterates one tagger over a batch until nothing is new, or as far as the network goes. */
  public List<Step> passes(CrfNetwork network, int tagger, List<List<String>> sentences) {
    WordBatch batch = WordBatch.of(sentences);
    CrfNetwork.Tagger prepared = network.encode(workspace, batch).prepare(tagger, workspace);
    List<Step> steps = new ArrayList<>();
    Function<Pass, Decoded> run =
        pass -> {
          Tensor emissions = prepared.emissions(pass);
          Decoded decoded = workspace.crf(emissions, prepared.crf(), pass.sentences());
          steps.add(new Step(workspace.download(emissions), decoded));
          return decoded;
        };
    Iteration.run(run, batch.sentences(), network.tags(), network.passLimit());
    workspace.reset();
    return steps;
  }

  @Override
  public void close() {
    workspace.close();
    device.close();
    workers.close();
  }
}

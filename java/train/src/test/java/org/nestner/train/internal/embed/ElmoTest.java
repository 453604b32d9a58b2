package org.nestner.train.internal.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.jhdf.HdfFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.nestner.Backend;
import org.nestner.ModelException;
import org.nestner.Precision;
import org.nestner.importer.internal.part.ModelPart;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.engine.Backends;
import org.nestner.internal.json.Json;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.embed.ElmoConfig;
import org.nestner.internal.network.embed.Embedder;
import org.nestner.testing.LoadedNetwork;
import org.nestner.testing.TestFiles;

/** ELMo from HDF5 files, against what AllenNLP and the original TensorFlow code computed. */
class ElmoTest {
  private static final Path SAMPLE =
      TestFiles.root().resolve("java/importer/src/test/resources/checkpoints/elmo");
  private static final float TOLERANCE = 1e-5f;

  @TempDir Path folder;

  static List<Backend> backends() {
    return LoadedNetwork.backends();
  }

  @ParameterizedTest
  @MethodSource("backends")
  void everyLayerIsAllenNlps(Backend backend) throws IOException {
    List<JsonNode> sentences =
        json(SAMPLE.resolve("expected.json")).get("sentences").valueStream().toList();
    Matrix ours =
        embed(
            new FrozenElmo(
                SAMPLE.resolve("options.json"), SAMPLE.resolve("weights.hdf5"), FrozenElmo.Mix.ALL),
            backend,
            sentences.stream()
                .map(each -> each.get("tokens").valueStream().map(JsonNode::asText).toList())
                .toList());
    List<JsonNode> values =
        sentences.stream()
            .flatMap(each -> each.get("layers").valueStream())
            .flatMap(JsonNode::valueStream)
            .toList();
    float[] expected = new float[values.size()];
    IntStream.range(0, expected.length).forEach(i -> expected[i] = values.get(i).floatValue());
    assertThat(ours.values()).containsExactly(expected, within(TOLERANCE));
  }

  /** Only the first sentence of each of the fixture's lists starts from a zero state. */
  @ParameterizedTest
  @MethodSource("backends")
  void topLayerIsThatOfAllenNlpsFixture(Backend backend) throws IOException {
    FrozenElmo elmo =
        new FrozenElmo(unpacked("options.json"), unpacked("lm_weights.hdf5"), FrozenElmo.Mix.TOP);
    JsonNode lists = json(unpacked("sentences.json"));
    for (int list = 0; list < lists.size(); list++) {
      Matrix ours =
          embed(elmo, backend, List.of(List.of(lists.get(list).get(0).asText().split(" ", -1))));
      try (HdfFile file = new HdfFile(unpacked("lm_embeddings_" + list + ".hdf5"))) {
        float[][][] expected = (float[][][]) file.getDatasetByPath("0").getData();
        int state = ours.columns() / 2;
        for (int i = 0; i < ours.values().length; i++) {
          assertThat(ours.values()[i])
              .isCloseTo(expected[i / state % 2][i / ours.columns()][i % state], within(TOLERANCE));
        }
      }
    }
  }

  @Test
  void weightsThatAreCutOrOfAnotherModelAreRefused() throws IOException {
    Path options = SAMPLE.resolve("options.json");
    Path weights = SAMPLE.resolve("weights.hdf5");
    Path other =
        Files.writeString(
            folder.resolve("other.json"),
            Files.readString(options).replace("\"dim\": 10", "\"dim\": 11"));
    Path cut =
        Files.write(folder.resolve("cut.hdf5"), Arrays.copyOf(Files.readAllBytes(weights), 20_000));
    assertThatThrownBy(
            () -> new FrozenElmo(other, weights, FrozenElmo.Mix.ALL).copyTo(new ModelPart()))
        .isInstanceOf(ModelException.class)
        .hasMessageContaining("[12, 44]");
    assertThatThrownBy(
            () -> new FrozenElmo(options, cut, FrozenElmo.Mix.ALL).copyTo(new ModelPart()))
        .isInstanceOf(ModelException.class)
        .hasMessageContaining("damaged");
  }

  private Matrix embed(FrozenElmo elmo, Backend backend, List<List<String>> sentences)
      throws IOException {
    ModelPart part = new ModelPart();
    ElmoConfig config = elmo.copyTo(part);
    ModelFolderWriter writer = new ModelFolderWriter();
    part.addTo(writer, "", Precision.FP32);
    Path model = Files.createTempDirectory(folder, "model");
    writer.write(model, Json.object());
    try (Workers workers = new Workers(1);
        Device device = Backends.provider(backend).open(workers);
        Workspace workspace = device.newWorkspace();
        ModelFolder opened = ModelFolder.open(model)) {
      Embedder embedder =
          config.load(new LayerLoader(opened, opened.weights(), device, Precision.FP32, ""));
      return workspace.download(
          workspace.gather(embedder.embed(workspace, WordBatch.of(sentences))));
    }
  }

  private Path unpacked(String name) throws IOException {
    try (InputStream in =
        new GZIPInputStream(
            Files.newInputStream(TestFiles.external("data/elmo-fixture/" + name + ".gz")))) {
      return Files.write(folder.resolve(name), in.readAllBytes());
    }
  }

  private static JsonNode json(Path file) throws IOException {
    return Json.parse(Files.readAllBytes(file), IllegalStateException::new);
  }
}

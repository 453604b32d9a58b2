package org.nestner.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.nestner.Backend;
import org.nestner.Precision;
import org.nestner.importer.internal.container.Checkpoint;
import org.nestner.importer.internal.container.TorchFile;
import org.nestner.importer.internal.flair.LanguageModels;
import org.nestner.importer.internal.part.ModelPart;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.embed.Embedder;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.internal.network.embed.LanguageModelConfig;
import org.nestner.testing.LoadedNetwork;

/** Character language models against what Flair computed. */
class LanguageModelTest {
  @TempDir Path folder;

  static Stream<Arguments> directions() {
    return Bench.onEveryBackend("forward", "backward");
  }

  @ParameterizedTest
  @MethodSource("directions")
  void vectorsAreFlairs(String direction, Backend backend) {
    LanguageModelConfig config = copy(direction);
    ObjectNode json = config.toJson().put("afterSpace", false);
    try (Bench bench = new Bench(backend)) {
      Embedder usual = bench.embedder(config, folder);
      Embedder beforeSpace =
          bench.embedder(
              EmbedderConfig.read(JsonObject.of(json, IllegalStateException::new)), folder);
      for (JsonNode expected : Samples.expected("flair-lm").get(direction)) {
        List<List<String>> sentence = List.of(Samples.strings(expected.get("tokens")));
        Matrix vectors = bench.embed(usual, sentence);
        assertThat(row(vectors, 0))
            .containsExactly(Samples.floats(expected.get("first")), within(2e-4f));
        assertThat(row(vectors, vectors.rows() - 1))
            .containsExactly(Samples.floats(expected.get("last")), within(2e-4f));
        if (expected.has("embeddings")) {
          Bench.assertClose(vectors, expected.get("embeddings"), 2e-4f);
          Bench.assertClose(
              bench.embed(beforeSpace, sentence),
              expected.get("embeddings_without_whitespace"),
              2e-4f);
        }
      }
    }
  }

  @Test
  void batchThatNeedsSeveralRunsGivesEachSentenceItsOwnVectors() {
    List<List<String>> sentences =
        IntStream.range(0, 50).mapToObj(i -> List.of("x".repeat(16_000), "word" + i)).toList();
    List<Backend> backends = LoadedNetwork.backends();
    try (Bench bench = new Bench(backends.contains(Backend.SIMD) ? Backend.SIMD : Backend.EJML)) {
      Embedder embedder = bench.embedder(copy("forward"), folder);
      List<Lookup> runs = embedder.embed(bench.workspace(), WordBatch.of(sentences));
      Matrix all = bench.workspace().download(bench.workspace().gather(runs));
      assertThat(runs).hasSize(2);
      for (int i : new int[] {0, 43, 44, 49}) {
        assertThat(row(all, 2 * i + 1))
            .isEqualTo(row(bench.embed(embedder, List.of(sentences.get(i))), 1));
      }
    }
  }

  @Test
  void alphabetTooLargeForATableOfGatesGivesTheSameVectors() {
    List<String> alphabet = IntStream.range(' ', 90_000).mapToObj(Integer::toString).toList();
    Path file = Samples.file("flair-lm/forward.pt");
    LanguageModelConfig config = copy("forward");
    ModelFolderWriter writer = new ModelFolderWriter();
    try (Checkpoint weights = Checkpoint.open(file);
        ModelFolder small = ModelFolder.open(folder);
        Bench bench = new Bench(Backend.EJML)) {
      List<String> entries = new ArrayList<>(small.vocabulary(config.vocabulary()).entries());
      entries.addAll(alphabet);
      ModelPart part = new ModelPart();
      part.vocabulary("characters", entries);
      int rows = entries.size() + 1;
      int width = config.characterWidth();
      part.matrix(
          "encoder.weight",
          rows,
          width,
          sink ->
              sink.accept(Arrays.copyOf(weights.tensor("encoder.weight").weights(), rows * width)));
      part.lstm("rnn", weights.under("rnn."), width);
      part.addTo(writer, "", Precision.FP32);
      writer.write(folder.resolve("large"), Json.object());
      JsonNode expected = Samples.expected("flair-lm").get("forward").get(0);
      Embedder embedder = bench.embedder(config, folder.resolve("large"));
      Bench.assertClose(
          bench.embed(embedder, List.of(Samples.strings(expected.get("tokens")))),
          expected.get("embeddings"),
          2e-4f);
    }
  }

  private LanguageModelConfig copy(String direction) {
    try (TorchFile file = TorchFile.open(Samples.file("flair-lm/" + direction + ".pt"))) {
      ModelPart part = new ModelPart();
      LanguageModelConfig config = LanguageModels.copy(file, part);
      ModelFolderWriter writer = new ModelFolderWriter();
      part.addTo(writer, "", Precision.FP32);
      writer.write(folder, Json.object());
      return config;
    }
  }

  private static float[] row(Matrix matrix, int row) {
    return Arrays.copyOfRange(
        matrix.values(), row * matrix.columns(), (row + 1) * matrix.columns());
  }
}

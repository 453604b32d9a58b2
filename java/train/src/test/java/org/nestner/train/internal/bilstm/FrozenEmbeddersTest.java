package org.nestner.train.internal.bilstm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.nestner.Backend;
import org.nestner.Mention;
import org.nestner.Precision;
import org.nestner.Recognizer;
import org.nestner.corpus.ReadOptions;
import org.nestner.importer.internal.container.Checkpoint;
import org.nestner.importer.internal.container.StoredTensor;
import org.nestner.internal.Draft;
import org.nestner.internal.backend.Decoded;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.engine.Backends;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.Iteration;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.crf.CrfNetwork;
import org.nestner.testing.LoadedNetwork;
import org.nestner.testing.TestFiles;
import org.nestner.train.Trainer;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.embed.Preparation;
import org.nestner.train.internal.embed.TrainableEmbedder;
import org.nestner.train.internal.embed.TrainableStack;
import org.nestner.train.internal.recipe.Recipes;
import org.nestner.train.internal.torch.Parameters;

/** Trains one pair over every kind of embedder at once. */
class FrozenEmbeddersTest {
  private static final Path SAMPLES =
      TestFiles.root().resolve("java/importer/src/test/resources/checkpoints");
  private static final String RECIPE =
      """
      {"epochs": 8,
       "bilstm": {"hidden": 16, "layers": 1, "variationalDropout": 0.1, "stopSampleShare": 1,
                  "embedders": [{"type": "language-model", "file": "forward.pt"},
                                {"type": "words", "width": 4, "vectors": "glove.txt"},
                                {"type": "vectors", "vectors": "glove.txt", "limit": 1},
                                {"type": "language-model", "file": "backward.pt"},
                                {"type": "transformer", "encoder": %s, "layers": [-1, 0]},
                                {"type": "vectors", "vectors": "glove.txt", "width": 2, "stems": true}]},
       "optimizer": {"rate": 0.03, "batch": 8, "warmUpSteps": 5},
       "export": {"precision": "fp32", "keepCheckpoint": true}}
      """;
  private static final List<List<String>> SENTENCES =
      Stream.of("Anna visited the Bank of Oslo today", "Tom left Zürich in 1999", "unseen")
          .map(sentence -> List.of(sentence.split(" ")))
          .toList();

  @TempDir static Path folder;

  @BeforeAll
  static void trainOnce() throws IOException {
    StringBuilder corpus = new StringBuilder();
    for (String person : List.of("Anna", "Tom", "Greta", "Priya")) {
      for (String city : List.of("Oslo", "Paris", "Lima", "Bern", "Rome", "Kyiv")) {
        corpus.append(
            """
            {"tokens": ["%s", "visited", "the", "Bank", "of", "%s", "today"], "entities": [{"start": 3, "end": 6, "label": "ORG"}, {"start": 5, "end": 6, "label": "LOC"}]}
            """
                .formatted(person, city));
      }
    }
    Files.writeString(folder.resolve("corpus.jsonl"), corpus);
    Files.writeString(
        folder.resolve("glove.txt"),
        """
        left 1 0 2
        bank 0 1 1
        Oslo 1 1 0
        rare 2 2 2
        sample 0 2 1
        vis-a-vis 1 2 0
        today 2 0 1
        """);
    for (String name : List.of("forward.pt", "backward.pt")) {
      Files.copy(SAMPLES.resolve("flair-lm").resolve(name), folder.resolve(name));
    }
    JsonNode encoder = JsonNodeFactory.instance.textNode(SAMPLES.resolve("hf-bert").toString());
    train(
        Files.writeString(folder.resolve("recipe.json"), RECIPE.formatted(encoder)),
        folder.resolve("model"));
  }

  static List<Backend> backends() {
    return LoadedNetwork.backends();
  }

  @Test
  void learnsNestingAndStoresEachFrozenEmbedderOnce() {
    try (Recognizer ner = Recognizer.builder(folder.resolve("model")).build();
        Checkpoint weights = Checkpoint.open(folder.resolve("model/model.safetensors"))) {
      assertThat(ner.recognize("Anna visited the Bank of Oslo today"))
          .map(Mention::text)
          .containsExactly("Bank of Oslo", "Oslo");
      assertThat(weights.names())
          .filteredOn(name -> name.matches(".*embedders\\.\\d\\.(encoder\\.)?weight"))
          .containsExactlyInAnyOrder(
              "embedders.0.encoder.weight",
              "outside_in.embedders.1.weight",
              "inside_out.embedders.1.weight",
              "embedders.2.weight",
              "embedders.3.encoder.weight",
              "embedders.5.weight");
    }
    assertThat(folder.resolve("model/vectors-2.json"))
        .hasContent("[\"left\",\"bank\",\"Oslo\",\"today\"]");
    assertThat(folder.resolve("model/vectors-5.json"))
        .content()
        .contains("sample")
        .doesNotContain("vis-a-vis");
    assertThat(folder.resolve("model.checkpoint").toFile().list())
        .noneMatch(name -> name.startsWith("features"));
  }

  @ParameterizedTest
  @MethodSource("backends")
  void engineGivesTheTrainersEmissionsFromOneRunOfTheLanguageModels(Backend backend) {
    BiLstmRecipe recipe = Recipes.bilstm(folder.resolve("recipe.json"));
    List<TrainableEmbedder> embedders = prepared(recipe);
    TorchBiLstm trainer = new TorchBiLstm(recipe, new TrainableStack(embedders), 2);
    try (ModelFolder files = ModelFolder.open(folder.resolve("model"));
        Workers workers = new Workers(1);
        Device device = Backends.provider(backend).open(workers);
        CountingWorkspace workspace = new CountingWorkspace(device.newWorkspace())) {
      CrfNetwork network =
          (CrfNetwork) ModelConfig.read(files.config()).load(files, device, Precision.FP32);
      WordBatch batch = WordBatch.of(SENTENCES);
      CrfNetwork.Encoding encoding = network.encode(workspace, batch);
      List<Direction> directions = List.of(Direction.values());
      for (int tagger = 0; tagger < directions.size(); tagger++) {
        Parameters weights = trainedWeights(directions.get(tagger));
        CrfNetwork.Tagger engine = encoding.prepare(tagger, workspace);
        Function<Pass, Decoded> checked =
            pass -> {
              Tensor emissions = engine.emissions(pass);
              assertThat(workspace.download(emissions).values())
                  .containsExactly(
                      EngineAgreesWithTrainerTest.emissions(trainer, weights, SENTENCES, pass),
                      within(1e-4f));
              return workspace.crf(emissions, engine.crf(), pass.sentences());
            };
        assertThat(Iteration.run(checked, batch.sentences(), network.tags(), OptionalInt.empty()))
            .anyMatch(history -> history.paths().size() > 2);
      }
      // Each of the two models reads a delimiter, the joined words and a space.
      assertThat(workspace.oneWaySteps())
          .isEqualTo(
              SENTENCES.stream()
                  .mapToLong(words -> 2L * (String.join(" ", words).length() + 2))
                  .sum());
    } finally {
      embedders.forEach(TrainableEmbedder::close);
    }
  }

  @Test
  void wrongOrChangedSourceIsRefusedBeforeTraining(@TempDir Path other) throws IOException {
    Path model = other.resolve("lm.pt");
    Path out = other.resolve("model");
    Path recipe =
        Files.writeString(
            other.resolve("recipe.json"),
            """
            {"epochs": 1, "export": {"keepCheckpoint": true},
             "bilstm": {"hidden": 2, "embedders": [{"type": "language-model", "file": "lm.pt"}]}}
            """);
    Files.copy(SAMPLES.resolve("flair-tagger/model.pt"), model);
    assertThatThrownBy(() -> train(recipe, out)).hasMessageContaining("not a Flair language model");
    assertThat(other.toFile().list()).containsExactlyInAnyOrder("lm.pt", "recipe.json");

    Files.copy(folder.resolve("forward.pt"), model, StandardCopyOption.REPLACE_EXISTING);
    train(recipe, out);
    Draft.deleteTree(out);
    Files.copy(folder.resolve("backward.pt"), model, StandardCopyOption.REPLACE_EXISTING);
    assertThatThrownBy(() -> train(recipe, out)).hasMessageContaining("Resume with the same");
  }

  @Test
  void vectorsCannotBeCutDownToMoreThanTheirWidth(@TempDir Path other) throws IOException {
    Files.copy(folder.resolve("glove.txt"), other.resolve("glove.txt"));
    Path recipe =
        Files.writeString(
            other.resolve("recipe.json"),
            """
            {"bilstm": {"embedders": [{"type": "vectors", "vectors": "glove.txt", "width": 4}]}}
            """);
    assertThatThrownBy(() -> train(recipe, other.resolve("model")))
        .hasMessageContaining("are 3 wide");
  }

  private static void train(Path recipe, Path out) {
    Path corpus = folder.resolve("corpus.jsonl");
    Trainer.of(corpus, corpus).recipe(recipe).resume(true).writeTo(out);
  }

  private static List<TrainableEmbedder> prepared(BiLstmRecipe recipe) {
    Path corpus = folder.resolve("corpus.jsonl");
    TrainingData.Part part =
        new TrainingData.Part(
            "corpus", TrainingData.read(corpus, ReadOptions.defaults(), line -> {}), false);
    TrainingData data = TrainingData.of(part, part, line -> {});
    List<TrainableEmbedder> embedders =
        recipe.embedders().stream().map(embedder -> embedder.build(data, "", line -> {})).toList();
    Preparation preparation =
        new Preparation(Set.copyOf(SENTENCES), "", Precision.FP32, folder, line -> {});
    embedders.forEach(embedder -> embedder.prepare(preparation));
    return embedders;
  }

  private static Parameters trainedWeights(Direction direction) {
    Parameters parameters = new Parameters();
    try (Checkpoint all = Checkpoint.open(folder.resolve("model/model.safetensors"))) {
      Checkpoint own = all.under(direction.tensorPrefix());
      for (String name : own.names()) {
        StoredTensor tensor = own.tensor(name);
        parameters.add(
            name, tensor.weights(), tensor.shape().stream().mapToLong(size -> size).toArray());
      }
    }
    return parameters;
  }
}

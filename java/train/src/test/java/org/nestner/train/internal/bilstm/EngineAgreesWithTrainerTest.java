package org.nestner.train.internal.bilstm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Function;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.Backend;
import org.nestner.Precision;
import org.nestner.SentenceSplitting;
import org.nestner.internal.backend.Decoded;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.engine.Backends;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.Iteration;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.crf.CrfNetwork;
import org.nestner.internal.text.StandardSplitter;
import org.nestner.testing.NeedsSimd;
import org.nestner.testing.RandomModel;
import org.nestner.testing.Trial;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.embed.TrainableEmbedder;
import org.nestner.train.internal.embed.TrainableStack;
import org.nestner.train.internal.recipe.Recipes;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;

/** The trainer and the engine share no arithmetic, so each checks the other. */
class EngineAgreesWithTrainerTest {
  private static final int LABELS = 2;

  @TempDir Path folder;

  private final SplittableRandom random = new SplittableRandom(Trial.SEED);

  private final List<List<String>> sentences =
      RandomModel.TEXTS.stream()
          .map(
              text ->
                  new StandardSplitter()
                      .split(text + " pneumonoultramicroscopicsilicosis", SentenceSplitting.NONE)
                      .get(0)
                      .words())
          .toList();

  @ParameterizedTest
  @CsvSource({"EJML,bio,1", "EJML,bioes,3", "SIMD,bio,2", "SIMD,bioes,2"})
  void emissionsAgreeOnEveryPass(Backend backend, String scheme, int layers) throws IOException {
    assumeTrue(backend == Backend.EJML || NeedsSimd.problem().isEmpty(), "simd is unavailable");
    Torch.load();
    BiLstmRecipe recipe = recipe(scheme, layers);
    // Only the first sentences make the vocabularies, so the others have unknown words and
    // characters.
    List<Example> known =
        sentences.subList(0, 2).stream().map(words -> new Example(words, new TreeSet<>())).toList();
    TrainingData data = new TrainingData(RandomModel.LABELS, known, known);
    List<TrainableEmbedder> embedders =
        recipe.embedders().stream().map(e -> e.build(data, "", line -> {})).toList();
    TorchBiLstm trainer = new TorchBiLstm(recipe, new TrainableStack(embedders), LABELS);
    List<Parameters> weights = List.of(largeWeights(trainer, 1), largeWeights(trainer, 2));
    Path model = export(trainer, embedders, weights);

    try (ModelFolder files = ModelFolder.open(model);
        Workers workers = new Workers(2);
        Device device = Backends.provider(backend).open(workers);
        Workspace workspace = device.newWorkspace()) {
      CrfNetwork network =
          (CrfNetwork) ModelConfig.read(files.config()).load(files, device, Precision.FP32);
      WordBatch batch = WordBatch.of(sentences);
      for (int index = 0; index < weights.size(); index++) {
        Parameters own = weights.get(index);
        CrfNetwork.Tagger engine = network.encode(workspace, batch).prepare(index, workspace);
        Function<Pass, Decoded> checked =
            pass -> {
              Tensor emissions = engine.emissions(pass);
              assertThat(workspace.download(emissions).values())
                  .containsExactly(emissions(trainer, own, sentences, pass), within(1e-4f));
              // Random tags set many different seen-tag bits on the next pass.
              int rows = emissions.rows();
              return new Decoded(
                  random.ints(rows, 0, network.tags().size()).toArray(), new float[rows]);
            };
        assertThat(Iteration.run(checked, batch.sentences(), network.tags(), OptionalInt.of(5)))
            .anyMatch(history -> history.paths().size() > 2);
      }
    }
  }

  static float[] emissions(
      TorchBiLstm trainer, Parameters weights, List<List<String>> sentences, Pass pass) {
    WordBatch batch = WordBatch.of(Arrays.stream(pass.members()).mapToObj(sentences::get).toList());
    return trainer
        .head()
        .emissions(weights, () -> trainer.features(weights, batch, Noise.NONE), pass);
  }

  private BiLstmRecipe recipe(String scheme, int layers) throws IOException {
    String json =
        """
        {"bilstm": {"scheme": "%s", "layers": %s, "hidden": 37,
                    "embedders": [{"type": "characters", "hidden": 9}, {"type": "words", "width": 13}]}}
        """
            .formatted(scheme, layers);
    return Recipes.bilstm(Files.writeString(folder.resolve("recipe.json"), json));
  }

  /** Fresh weights give emissions so near zero that a mistake could hide in the tolerance. */
  private static Parameters largeWeights(TorchBiLstm trainer, long seed) {
    Parameters weights =
        trainer.initialise(List.of(Direction.OUTSIDE_IN), new SplittableRandom(seed));
    weights.moveTowards(
        trainer.initialise(List.of(Direction.OUTSIDE_IN), new SplittableRandom(-seed)), 3);
    return weights;
  }

  private Path export(
      TorchBiLstm trainer, List<TrainableEmbedder> embedders, List<Parameters> weights) {
    ModelFolderWriter writer = new ModelFolderWriter();
    weights.get(0).export(writer.weights(), Direction.OUTSIDE_IN.tensorPrefix(), Precision.FP32);
    weights.get(1).export(writer.weights(), Direction.INSIDE_OUT.tensorPrefix(), Precision.FP32);
    embedders.forEach(embedder -> embedder.export(writer));
    return RandomModel.finish(writer, trainer.config(), folder.resolve("model"));
  }
}

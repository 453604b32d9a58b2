package org.nestner.train.internal.bilstm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeSet;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.Backend;
import org.nestner.Precision;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.History;
import org.nestner.internal.nesting.Iteration;
import org.nestner.internal.network.WordBatch;
import org.nestner.testing.LoadedNetwork;
import org.nestner.testing.NeedsSimd;
import org.nestner.testing.RandomModel;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.embed.TrainableEmbedder;
import org.nestner.train.internal.embed.TrainableStack;
import org.nestner.train.internal.recipe.Recipes;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;

/** The trainer's compact network and the engine's share no arithmetic, so each checks the other. */
class CompactAgreementTest {
  private static final String RECIPE =
      """
      {"compact": {"scheme": "%s", "layers": %s, "hidden": 37, "summary": 21, "headHidden": 19,
                   "embedders": [{"type": "characters", "hidden": 9}, {"type": "words", "width": 13}]}}
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"EJML,bio,1", "EJML,bioes,2", "SIMD,bio,2", "SIMD,bioes,1"})
  void bothHeadsFindTheSameSpansWithTheSameScores(Backend backend, String scheme, int layers)
      throws IOException {
    assumeTrue(backend == Backend.EJML || NeedsSimd.problem().isEmpty(), "simd is unavailable");
    Torch.load();
    Path file = Files.writeString(folder.resolve("recipe.json"), RECIPE.formatted(scheme, layers));
    BiLstmRecipe recipe = Recipes.bilstm(file);
    List<Direction> both = List.of(Direction.values());
    List<Example> examples =
        RandomModel.TEXTS.stream()
            .map(text -> new Example(List.of(text.split(" ")), new TreeSet<>()))
            .toList();
    TrainingData data = new TrainingData(RandomModel.LABELS, examples.subList(0, 2), examples);
    List<TrainableEmbedder> embedders =
        recipe.embedders().stream().map(e -> e.build(data, "", line -> {})).toList();
    TorchBiLstm trainer = new TorchBiLstm(recipe, new TrainableStack(embedders), 2);
    // Fresh weights give emissions so near zero that a mistake could hide in the tolerance.
    Parameters weights = trainer.initialise(both, new SplittableRandom(1));
    weights.moveTowards(trainer.initialise(both, new SplittableRandom(2)), 4);
    ModelFolderWriter writer = new ModelFolderWriter();
    weights.export(writer.weights(), "", Precision.FP32);
    embedders.forEach(embedder -> embedder.export(writer));
    Path model = RandomModel.finish(writer, trainer.config(), folder.resolve("model"));

    List<List<History>> expected = trainer.predict(weights, both, examples);
    try (LoadedNetwork engine = new LoadedNetwork(model, backend)) {
      WordBatch batch = WordBatch.of(examples.stream().map(Example::words).toList());
      for (int head = 0; head < expected.size(); head++) {
        assertThat(expected.get(head)).anyMatch(history -> history.paths().size() > 1);
        assertThat(engine.iterate(head, batch, Iteration.RUNAWAY_PASSES, (pass, emissions) -> {}))
            .usingRecursiveComparison()
            .withEqualsForType((a, b) -> Math.abs(a - b) < 1e-4, Float.class)
            .isEqualTo(expected.get(head));
      }
    }
  }
}

package org.nestner.train.internal.transformer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.Backend;
import org.nestner.Precision;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.json.Json;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.text.Splitter;
import org.nestner.testing.LoadedNetwork;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.loop.Report;
import org.nestner.train.internal.loop.TrainingContext;
import org.nestner.train.internal.recipe.Recipe;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;

/** The engine against the trainer, with an untrained head that finds mentions pass after pass. */
class TransformerAgreementTest {
  private static final List<String> LABELS = List.of("a", "b", "c");
  private static final List<List<String>> SENTENCES =
      Stream.of(
              "Anna Kowalska works for Norda Bank in Kraków .",
              "Omar",
              "Zoë \ue000 met 王 <pad> in 2031",
              "Bank of Cape Town paid 1200 euros to Priya Nair and ".repeat(7).strip())
          .map(text -> List.of(text.split(" ", -1)))
          .toList();

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "hf-bert | {}",
        "families/distilbert | {}",
        "families/electra | {\"frozenLayers\": 1}",
        "families/modernbert | {}",
        "families/modernbert | {\"tagLayer\": 1, \"frozenLayers\": 2}",
        "families/deberta-v2 | {\"tagLayer\": 0}",
        "families/deberta-v3 | {\"frozenLayers\": 1}",
        "hf-roberta | {\"tagLayer\": 0, \"pooling\": \"first\", \"readScheme\": \"bio\"}",
        "hf-camembert | {\"tagLayer\": 2, \"pooling\": \"first-last\", \"writeScheme\": \"bio\","
            + " \"frozenLayers\": 1}",
        "hf-bert | {\"tagLayer\": 1, \"frozenLayers\": 2}",
        "hf-roberta | {\"tagLayer\": 0, \"frozenLayers\": 1}"
      })
  void emissionsAgreeOnEveryPass(String sample, String settings) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("recipe.json"),
            "{\"export\": {\"precision\": \"fp32\"}, \"transformer\": " + settings + "}");
    String encoder = NestedCorpus.ENCODER.resolveSibling(sample).toString();
    ObjectNode overrides = Json.object();
    overrides.putObject("transformer").put("encoder", encoder);
    Recipe recipe = Recipe.read(file, null, overrides, null);
    List<Example> examples =
        SENTENCES.stream().map(words -> new Example(words, new TreeSet<>())).toList();
    Report silent = new Report(line -> {}, (done, total) -> {}, () -> false);
    TransformerTraining training =
        new TransformerTraining(
            TransformerRecipe.read(recipe.network()),
            new TrainingContext(
                recipe, new TrainingData(LABELS, examples, examples), silent, null, null));
    training.prepare(folder);
    TorchTransformer trainer = training.task().network();
    Torch.load();
    Parameters parameters = trainer.initialise(new SplittableRandom(1));
    Path model = export(trainer, parameters);
    WordBatch batch = WordBatch.of(SENTENCES);
    TorchTransformer.Lower lower = trainer.lower(parameters, batch, Noise.NONE);

    for (Backend backend : LoadedNetwork.backends()) {
      AtomicInteger passes = new AtomicInteger();
      try (LoadedNetwork engine = new LoadedNetwork(model, backend)) {
        engine.iterate(
            batch,
            4,
            (pass, emissions) ->
                assertThat(emissions.values())
                    .as("pass %d on %s", passes.incrementAndGet(), backend)
                    .containsExactly(trainer.emissions(parameters, lower, pass), within(1e-4f)));
      }
      assertThat(passes).hasValueGreaterThan(2);
    }
  }

  private Path export(TorchTransformer trainer, Parameters parameters) {
    ModelFolderWriter writer = new ModelFolderWriter();
    trainer.export(parameters, writer, Precision.FP32);
    ModelConfig config =
        new ModelConfig(
            LABELS, Splitter.STANDARD, Precision.FP32, trainer.config(), null, Json.object());
    writer.write(folder.resolve("model"), config.toJson());
    return folder.resolve("model");
  }
}

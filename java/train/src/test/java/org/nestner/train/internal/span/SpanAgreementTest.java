package org.nestner.train.internal.span;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeSet;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.Backend;
import org.nestner.Mention;
import org.nestner.Precision;
import org.nestner.Recognizer;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.json.Json;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.nesting.Span;
import org.nestner.internal.network.ScoredSpan;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.span.SpanClasses;
import org.nestner.internal.network.span.SpanConfig;
import org.nestner.internal.text.Splitter;
import org.nestner.testing.NeedsSimd;
import org.nestner.train.internal.TrainingRun;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.embed.TrainableStack;
import org.nestner.train.internal.recipe.Recipes;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;

/** The trainer's span network and the engine's share no arithmetic, so each checks the other. */
class SpanAgreementTest {
  private static final String RECIPE =
      """
      {"span": {"layers": %s, "hidden": 37, "spanHidden": 21, "embedders": [
        {"type": "projected-vectors", "vectors": "vectors.txt", "width": 5%s},
        {"type": "spelling", "rows": 97, "width": 11}]}}
      """;
  private static final String VECTORS =
      "the 1 0 2\nBank 3 -1 1\nbank -2 1 0\nof 0 1 1\nEngland 2 2 -3\nmet -1 -1 4\n";
  private static final List<String> LABELS = List.of("outer", "inner");
  private static final List<List<String>> SENTENCES =
      List.of(
          List.of("The Bank of England met Ada at the bank of the Thames in 1850 .".split(" ")),
          List.of("England"),
          List.of("Müller met McDonald , and the BANK met Englands Banker".split(" ")));

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"EJML,1,false", "EJML,2,true", "SIMD,1,true", "SIMD,2,false"})
  void engineFindsTheSameSpansWithTheSameScores(Backend backend, int layers, boolean cased)
      throws IOException {
    assumeTrue(backend == Backend.EJML || NeedsSimd.problem().isEmpty(), "simd is unavailable");
    Torch.load();
    Files.writeString(folder.resolve("vectors.txt"), VECTORS);
    String table = cased ? ", \"lowerCase\": false, \"stems\": true" : "";
    Path file = Files.writeString(folder.resolve("recipe.json"), RECIPE.formatted(layers, table));
    SpanRecipe recipe = (SpanRecipe) TrainingRun.network(Recipes.read(file), null);
    List<Example> examples = SENTENCES.stream().map(w -> new Example(w, new TreeSet<>())).toList();
    TrainableStack embedders =
        TrainableStack.build(
            recipe.embedders(), new TrainingData(LABELS, examples, examples), line -> {});
    SpanClasses classes = new SpanClasses(LABELS.size(), List.of(List.of(0, 1)));
    SpanConfig config = new SpanConfig(embedders.configs(), 37, layers, 21, 10, classes, 0.3);
    TorchSpan trainer = new TorchSpan(recipe, embedders, config);
    // Fresh weights give scores so near zero that a mistake could hide in the tolerance.
    Parameters weights = trainer.initialise(new SplittableRandom(1));
    weights.moveTowards(trainer.initialise(new SplittableRandom(2)), 4);
    List<List<ScoredSpan>> expected =
        trainer.predict(weights, WordBatch.of(SENTENCES), List.of(0.3)).get(0);

    ModelFolderWriter writer = new ModelFolderWriter();
    embedders.fold(weights);
    weights.export(writer.weights(), "", Precision.FP32);
    embedders.export(writer);
    Path model = folder.resolve("model");
    writer.write(
        model,
        new ModelConfig(LABELS, Splitter.STANDARD, Precision.FP32, config, null, Json.object())
            .toJson());

    assertThat(expected.get(0)).hasSizeGreaterThan(10);
    try (Recognizer engine = Recognizer.builder(model).backend(backend).build()) {
      List<List<Mention>> found = engine.recognizeAllWords(SENTENCES);
      for (int i = 0; i < found.size(); i++) {
        assertThat(found.get(i))
            .zipSatisfy(
                expected.get(i).stream().sorted(Comparator.comparing(ScoredSpan::span)).toList(),
                (mention, span) -> {
                  assertThat(
                          new Span(mention.start(), mention.end(), LABELS.indexOf(mention.label())))
                      .isEqualTo(span.span());
                  assertThat(mention.score()).isCloseTo(span.score(), within(1e-4f));
                });
      }
    }
  }
}

package org.nestner.train.internal.transformer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Mention;
import org.nestner.NestnerException;
import org.nestner.Recognizer;
import org.nestner.cli.internal.Main;
import org.nestner.cli.internal.Streams;
import org.nestner.importer.internal.container.Checkpoint;
import org.nestner.internal.Names;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.EncoderTensors;
import org.nestner.testing.TestFiles;
import org.nestner.train.Order;
import org.nestner.train.internal.recipe.Recipe;
import org.nestner.train.internal.recipe.Recipes;

/** Trains a tiny encoder through the real command. */
class TransformerTrainingTest {
  private static final List<String> DEEPEST =
      List.of("for", "Norda", "Bank", "of", "Town", "in", "and", "works");

  @TempDir Path folder;
  private final ByteArrayOutputStream log = new ByteArrayOutputStream();

  @BeforeEach
  void write() throws IOException {
    NestedCorpus.write(folder.resolve("train.jsonl"), 128, 1);
    NestedCorpus.write(folder.resolve("dev.jsonl"), 24, 2);
    recipe("");
  }

  @ParameterizedTest
  @EnumSource(Order.class)
  void learnsFourLevelsWithEqualSpansAndOneLabel(Order order) {
    assertThat(train("model", "--order=" + Names.of(order), "--epochs=24")).as("%s", log).isZero();

    assertThat(log.toString(UTF_8)).contains("F1 100.00");
    List<Mention> mentions = recognize("model");
    assertThat(mentions)
        .extracting(mention -> mention.label() + " " + mention.text())
        .containsExactly(
            "ORG Norda Bank of Town",
            "ORG Norda Bank of",
            "ORG Norda Bank",
            "ORG Norda",
            "NAME Norda");
    List<Integer> passes = mentions.stream().map(Mention::pass).toList();
    switch (order) {
      case SHORT_TO_LARGE -> assertThat(passes).containsExactly(5, 4, 3, 2, 1);
      case LARGE_TO_SHORT -> assertThat(passes).containsExactly(1, 2, 3, 4, 5);
      case GREEDY -> assertThat(passes).containsOnly(1, 2, 3, 4, 5);
    }
  }

  @ParameterizedTest
  @CsvSource({"short-to-large, Norda", "large-to-short, Norda Bank of Town", "greedy, Norda.*"})
  void flatBaselineFindsOneMentionOfANest(String order, String text) throws IOException {
    recipe(", \"flat\": true, \"writeScheme\": \"bio\"");

    assertThat(train("model", "--order=" + order, "--epochs=6")).as("%s", log).isZero();

    assertThat(recognize("model"))
        .singleElement()
        .extracting(Mention::text)
        .asString()
        .matches(text);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void resumedRunEndsWithTheSameWeights(int frozenLayers) throws IOException {
    recipe(", \"frozenLayers\": " + frozenLayers);
    PrintStream dying =
        new PrintStream(log, true, UTF_8) {
          @Override
          public void println(String line) {
            if (line.contains("epoch 1 of")) {
              throw new NestnerException("killed");
            }
          }
        };
    assertThat(train("straight", "--epochs=2")).isZero();
    assertThat(run(dying, arguments("resumed", "--epochs=2"))).isOne();

    assertThat(train("resumed", "--epochs=2", "--resume", "--order=greedy")).isOne();
    assertThat(train("resumed", "--epochs=2", "--resume")).isZero();

    assertThat(log.toString(UTF_8)).contains("was made with other", "resuming after step 16 of 32");
    assertThat(folder.resolve("resumed/model.safetensors"))
        .hasSameBinaryContentAs(folder.resolve("straight/model.safetensors"));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void killedProcessExitsCleanlyAndLeavesItsCheckpoint() throws IOException, InterruptedException {
    int terminated = 128 + 15;
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    Collections.addAll(command, "-cp", System.getProperty("java.class.path"), Main.class.getName());
    command.addAll(arguments("model", "--epochs=1000"));
    Process process = new ProcessBuilder(command).directory(folder.toFile()).start();
    try (BufferedReader news = process.errorReader(UTF_8)) {
      assertThat(news.lines().anyMatch(line -> line.contains("epoch 1 of"))).isTrue();
      process.destroy();
      assertThat(process.waitFor()).isEqualTo(terminated);
    } finally {
      process.destroyForcibly();
    }

    assertThat(folder.resolve("model.checkpoint/transformer.pt")).isNotEmptyFile();
    assertThat(folder).isDirectoryNotContaining("glob:**hs_err*");
  }

  @Test
  void frozenLayersAndEmbeddingsStayAsTheyWere() throws IOException {
    recipe(", \"frozenLayers\": 1");

    assertThat(train("model", "--epochs=1")).as("%s", log).isZero();

    assertThat(drift(EncoderTensors.WORDS)).isZero();
    assertThat(drift("encoder.layer.0.output.dense.weight")).isZero();
    assertThat(drift("encoder.layer.1.output.dense.weight")).isPositive();
  }

  @Test
  void learnsAboveLayersThatTheEngineComputedInInt8() throws IOException {
    recipe(", \"frozenLayers\": 1");
    Path recipe = folder.resolve("recipe.json");
    Files.writeString(recipe, Files.readString(recipe).replace("fp32", "int8"));

    assertThat(train("model", "--epochs=24")).as("%s", log).isZero();

    assertThat(log.toString(UTF_8)).contains("frozen layers: ", "F1 100.00");
    assertThat(recognize("model")).hasSize(5);
  }

  @Test
  void encoderHasARateOfItsOwn() throws IOException {
    Files.writeString(
        folder.resolve("recipe.json"),
        "{\"transformer\": {\"encoderRate\": 1e-6}, \"optimizer\": {\"batch\": 16}}");

    assertThat(train("model", "--epochs=1")).as("%s", log).isZero();

    // Adam moves a weight by about its rate at each of the eight steps.
    assertThat(drift(EncoderTensors.WORDS)).isBetween(1e-7, 1e-5);
    try (Checkpoint model = Checkpoint.open(folder.resolve("model/model.safetensors"))) {
      assertThat(Math.abs(model.tensor("output.bias").weights()[0])).isGreaterThan(1e-3f);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        ", \"tagLayer\": 3 | \"transformer.tagLayer\" is 3, but",
        ", \"tagLayer\": -1 | \"transformer.tagLayer\" must be a whole number",
        ", \"frozenLayers\": 3 | Choose from 0 to 2",
        ", \"order\": \"random\" | not one of short-to-large, large-to-short, greedy",
        ", \"readScheme\": \"io\" | \"transformer.readScheme\" is wrong",
        ", \"hidden\": 3 | is not a known key"
      })
  void badRecipeIsRefusedBeforeTraining(String setting, String message) throws IOException {
    recipe(setting);

    assertRefused(arguments("model"), 1, message);
  }

  @Test
  void wrongCallIsRefusedBeforeTraining() {
    assertRefused(
        arguments("model", "--order=random"), 2, "short-to-large, large-to-short, greedy");
    assertRefused(
        arguments("model", "--architecture=bilstm"), 2, "are for --architecture transformer");
    List<String> bare = arguments("model", "--architecture=transformer");
    bare.removeIf(argument -> argument.matches("--(encoder|recipe)=.*"));
    assertRefused(bare, 2, "needs --encoder");
    bare.add("--encoder=" + folder);
    assertRefused(bare, 1, "it has no config.json");
    bare.set(bare.size() - 1, "--encoder=" + folder.resolve("absent"));
    assertRefused(bare, 1, "no such folder");
  }

  @Test
  void recipeForGeniaIsValid() {
    Recipe recipe =
        Recipes.read(TestFiles.root().resolve("weights/recipes/genia-transformer.json"));

    assertThat(TransformerRecipe.read(recipe.network()).order()).isEqualTo(Order.SHORT_TO_LARGE);
    assertThat(recipe.optimizer().warmUpShare()).isEqualTo(0.1);
  }

  private void recipe(String more) throws IOException {
    Files.writeString(
        folder.resolve("recipe.json"),
        """
        {"transformer": {"encoderRate": 0.004, "dropout": 0.02%s},
         "optimizer": {"rate": 0.02, "batch": 8, "patience": 100}, "export": {"precision": "fp32"}}
        """
            .formatted(more));
  }

  private List<String> arguments(String out, String... more) {
    List<String> arguments = new ArrayList<>();
    Collections.addAll(
        arguments,
        "train",
        "--train=" + folder.resolve("train.jsonl"),
        "--dev=" + folder.resolve("dev.jsonl"),
        "--recipe=" + folder.resolve("recipe.json"),
        "--encoder=" + NestedCorpus.ENCODER,
        "--out=" + folder.resolve(out));
    Collections.addAll(arguments, more);
    return arguments;
  }

  private int train(String out, String... more) {
    return run(new PrintStream(log, true, UTF_8), arguments(out, more));
  }

  private static int run(PrintStream err, List<String> arguments) {
    Streams streams =
        new Streams(
            InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, false, false);
    return Main.run(streams, arguments.toArray(String[]::new));
  }

  private void assertRefused(List<String> arguments, int status, String message) {
    log.reset();
    assertThat(run(new PrintStream(log, true, UTF_8), arguments)).isEqualTo(status);
    assertThat(log.toString(UTF_8)).contains(message);
    assertThat(folder.toFile().list()).containsOnly("train.jsonl", "dev.jsonl", "recipe.json");
  }

  private List<Mention> recognize(String model) {
    try (Recognizer ner = Recognizer.builder(folder.resolve(model)).build()) {
      return ner.recognizeWords(DEEPEST);
    }
  }

  /** The most that training changed any value of an encoder tensor. */
  private double drift(String name) {
    try (Checkpoint source = Checkpoint.open(NestedCorpus.ENCODER.resolve("model.safetensors"));
        Checkpoint model = Checkpoint.open(folder.resolve("model/model.safetensors"))) {
      float[] before = source.tensor("bert." + name).weights();
      float[] after = model.tensor(EncoderConfig.PREFIX + name).weights();
      return IntStream.range(0, before.length)
          .mapToDouble(i -> Math.abs(after[i] - before[i]))
          .max()
          .orElseThrow();
    }
  }
}

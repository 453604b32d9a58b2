package org.nestner.train.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Mention;
import org.nestner.NestnerException;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.Recognizer;
import org.nestner.cli.internal.Main;
import org.nestner.cli.internal.Streams;
import org.nestner.internal.json.Json;
import org.nestner.testing.TestFiles;
import org.nestner.train.internal.recipe.Recipe;
import org.nestner.train.internal.recipe.Recipes;

/** Trains tiny networks through the real command. */
class BiLstmTrainingTest {
  private static final String RECIPE =
      """
      {"version": 1, "epochs": 4,
       "bilstm": {"hidden": 24, "layers": 1, "variationalDropout": 0.1, "stopSampleShare": 1,
                  "embedders": [{"type": "words", "width": 12},
                                {"type": "characters", "characterWidth": 4, "hidden": 4}]},
       "optimizer": {"rate": 0.03, "batch": 8, "warmUpSteps": 5}}
      """;

  @TempDir Path folder;
  private Path corpus;
  private Path recipe;
  private final ByteArrayOutputStream log = new ByteArrayOutputStream();

  @BeforeEach
  void write() throws IOException {
    StringBuilder lines = new StringBuilder();
    for (int i = 0; i < 60; i++) {
      lines.append(
          """
          {"tokens": ["we", "saw", "p%s", "%s", "promoter", "in", "cells"], "entities": [%s{"start": 2, "end": 3, "label": "protein"}]}
          """
              .formatted(i % 7, i % 2 == 0 ? "gene" : "bind", i % 2 == 0 ? span(5) + span(4) : ""));
    }
    corpus = Files.writeString(folder.resolve("corpus.jsonl"), lines);
    recipe = Files.writeString(folder.resolve("recipe.json"), RECIPE);
  }

  private static String span(int end) {
    return "{\"start\": 2, \"end\": " + end + ", \"label\": \"DNA\"}, ";
  }

  private int train(PrintStream err, String out, String... more) {
    List<String> args =
        new ArrayList<>(
            List.of(
                "train",
                "--train=" + corpus,
                "--dev=" + corpus,
                "--recipe=" + recipe,
                "--out=" + folder.resolve(out)));
    Collections.addAll(args, more);
    return Main.run(
        new Streams(
            InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, false, false),
        args.toArray(String[]::new));
  }

  private int train(String out, String... more) {
    return train(new PrintStream(log, true, UTF_8), out, more);
  }

  private void use(String architecture) throws IOException {
    if (architecture.equals("compact")) {
      Files.writeString(
          recipe,
          RECIPE.replace("\"bilstm\": {", "\"compact\": {\"summary\": 20, \"headHidden\": 20, "));
    }
  }

  @ParameterizedTest
  @CsvSource({"bilstm,outside-in,inside-out", "compact,compact,compact"})
  void learnsThreeLevelsOfNesting(String architecture, String first, String second)
      throws IOException {
    use(architecture);
    assertThat(train("model", "--epochs=12", "--architecture", architecture))
        .as(log.toString(UTF_8))
        .isZero();

    assertThat(log.toString(UTF_8))
        .contains(first + ": epoch 1 of 12", second + ": epoch 1 of 12", "F1 100.00");
    assertThat(folder.resolve("model.checkpoint")).doesNotExist();
    try (Recognizer ner = Recognizer.builder(folder.resolve("model")).build()) {
      for (Policy policy : Policy.values()) {
        assertThat(
                ner.recognize(
                    "we saw p3 gene promoter in cells", Options.defaults().policy(policy)))
            .extracting(Mention::text, Mention::pass)
            .containsExactly(
                tuple("p3 gene promoter", policy == Policy.INSIDE_OUT ? 3 : 1),
                tuple("p3 gene", 2),
                tuple("p3", policy == Policy.INSIDE_OUT ? 1 : 3));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"bilstm", "compact"})
  void resumedRunEndsWithTheSameWeights(String architecture) throws IOException {
    use(architecture);
    PrintStream dying =
        new PrintStream(log, true, UTF_8) {
          @Override
          public void println(String line) {
            if (line.contains("epoch 2 of")) {
              throw new NestnerException("killed");
            }
            super.println(line);
          }
        };
    assertThat(train("straight")).isZero();
    assertThat(train(dying, "resumed")).isOne();
    assertThat(folder.resolve("resumed")).doesNotExist();

    assertThat(train("resumed")).isOne();
    assertThat(train("resumed", "--resume", "--seed=2")).isOne();
    assertThat(train("resumed", "--resume")).isZero();

    assertThat(log.toString(UTF_8))
        .contains("Add --resume", "was made with other", "resuming after step");
    assertThat(folder.resolve("resumed/model.safetensors"))
        .hasSameBinaryContentAs(folder.resolve("straight/model.safetensors"));
  }

  @Test
  void papersScheduleTrainsToo() throws IOException {
    Recipe paper = Recipes.read(TestFiles.root().resolve("weights/recipes/paper-sgd.json"));
    ObjectNode tiny = (ObjectNode) Json.parse(RECIPE.getBytes(UTF_8), IllegalStateException::new);
    Files.write(recipe, Json.pretty(tiny.set("optimizer", paper.json().get("optimizer"))));

    assertThat(train("model")).as(log.toString(UTF_8)).isZero();

    List<Double> losses =
        Pattern.compile("outside-in: epoch.*loss ([\\d.]+),")
            .matcher(log.toString(UTF_8))
            .results()
            .map(match -> Double.valueOf(match.group(1)))
            .toList();
    assertThat(losses).hasSize(4).isSortedAccordingTo(Comparator.reverseOrder());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"optimizer\": {\"lr\": 1}} | \"optimizer.lr\" is not a known key",
        "{\"version\": 2} | reads up to version 1",
        "{\"bilstm\": {\"hidden\": 0}} | \"bilstm.hidden\" must be a whole number",
        "{\"bilstm\": {\"embedders\": [{\"type\": \"words\", \"vectors\": \"absent\"}]}} |"
            + " \"absent\"",
        "{\"epochs\": | broken JSON"
      })
  void badRecipeIsRefusedBeforeAnythingIsWritten(String content, String message)
      throws IOException {
    Files.writeString(recipe, content);

    assertThat(train("model")).isOne();

    assertThat(log.toString(UTF_8)).contains(message);
    assertThat(folder.toFile().list()).containsOnly("corpus.jsonl", "recipe.json");
  }

  @Test
  void unknownArchitectureIsAWrongCall() {
    assertThat(train("model", "--architecture=lstm")).isEqualTo(2);
    assertThat(log.toString(UTF_8)).contains("--architecture", "compact");
  }

  @Test
  void existingFolderIsNeverOverwritten() {
    assertThat(train(".")).isOne();
    assertThat(log.toString(UTF_8)).contains("already exists");
  }
}

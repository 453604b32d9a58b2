package org.nestner.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Policy;
import org.nestner.internal.Names;
import org.nestner.internal.json.Json;
import org.nestner.testing.RandomModel;

class EvaluateCommandTest {
  @TempDir Path folder;

  private Path file(String name, String text, String... entities) throws IOException {
    String list =
        Arrays.stream(entities)
            .map(
                entity ->
                    "{\"start\":%s,\"end\":%s,\"label\":\"%s\"}"
                        .formatted((Object[]) entity.split(" ")))
            .collect(Collectors.joining(","));
    return Files.writeString(
        folder.resolve(name), "{\"text\":\"" + text + "\",\"entities\":[" + list + "]}\n");
  }

  @Test
  void scoresAreStrictAndOverSets() throws IOException {
    Path gold = file("gold.jsonl", "IL-2 gene", "0 9 DNA", "0 9 DNA", "0 4 protein");
    Path predicted =
        file("predicted.jsonl", "IL-2 gene", "0 4 protein", "0 9 RNA", "0 8 DNA", "5 9 DNA");

    JsonNode report = Run.of("evaluate", "--json", "--predicted", predicted, gold).json().get(0);

    assertThat(
            Stream.of("precision", "recall", "f1", "nestedRecall")
                .map(key -> report.get(key).asDouble()))
        .containsExactly(0.25, 0.5, 1.0 / 3, 1.0);
    assertThat(Run.of("evaluate", "--predicted", predicted, gold).out())
        .containsPattern("F1 +33.33");
  }

  @Test
  void modelScoresPerfectlyOnItsOwnPredictions() {
    Path model = RandomModel.small().writeTo(folder.resolve("model"));
    Path own = folder.resolve("own.jsonl");
    Run.withInput(
        "{\"text\":\"😀 the human gene\"}\n{\"tokens\":[\"IL-2\",\"gene\"]}",
        "predict",
        "--model",
        model,
        "--out",
        own);

    assertThat(
            Run.of("evaluate", "--json", "--model", model, own).json().get(0).get("f1").asDouble())
        .isOne();
  }

  @ParameterizedTest
  @ValueSource(strings = {"jsonl", "brat", "conll"})
  void predictionsScoreInEveryFormatAsTheModelDoes(String format) throws IOException {
    String model = "--model=" + RandomModel.small().writeTo(folder.resolve("model"));
    Path gold = Files.createDirectory(folder.resolve("gold"));
    Run.withInput(
        "{\"text\":\"😀 The human gene.\\n"
            + "IL-2 binds. It does.\"}\n"
            + "{\"tokens\":[\"the\",\"IL-2\",\"gene\"]}\n"
            + "{\"text\":\"\"}",
        "predict",
        model,
        "--policy=intersection",
        "--format=conll",
        "--out",
        gold.resolve("a.conll"));
    Path predicted = folder.resolve("predicted");

    assertThat(Run.of("predict", model, "--format", format, "--out", predicted, gold).err())
        .isEmpty();

    JsonNode direct = Run.of("evaluate", "--json", model, gold).json().get(0);
    assertThat(direct.get("f1").asDouble()).isStrictlyBetween(0.0, 1.0);
    assertThat(Run.of("evaluate", "--json", "--predicted", predicted, gold).json())
        .containsExactly(direct);
  }

  @Test
  void oneRunScoresEachPolicyAsARunOfItsOwnDoes() throws IOException {
    String model = "--model=" + RandomModel.small().writeTo(folder.resolve("model"));
    String lines =
        RandomModel.TEXTS.stream()
            .map(text -> Json.object().put("text", text) + "\n")
            .collect(Collectors.joining());
    Path gold = folder.resolve("gold.jsonl");
    Run.withInput(
        lines + "{\"tokens\":[\"IL-2\",\"gene\"]}",
        "predict",
        model,
        "--policy=outside-in",
        "--out",
        gold);

    JsonNode all =
        Run.of("evaluate", "--json", "--policies", "--policy=inside-out", model, gold)
            .json()
            .get(0);

    for (Policy policy : Policy.values()) {
      JsonNode alone =
          Run.of("evaluate", "--json", "--policy", Names.of(policy), model, gold).json().get(0);
      for (String key : List.of("correct", "predicted", "nestedRecall")) {
        assertThat(all.get("policies").get(Names.of(policy)).get(key)).isEqualTo(alone.get(key));
      }
    }
    assertThat(all.get("f1"))
        .isEqualTo(all.at("/policies/inside-out/f1"))
        .isNotEqualTo(all.at("/policies/union/f1"));
  }

  @Test
  void reportBreaksScoresDownAndListsErrors() throws IOException {
    Path gold = file("gold.jsonl", "😀 IL-2 gene", "2 11 DNA", "2 6 protein");
    Path predicted = file("predicted.jsonl", "😀 IL-2 gene", "2 6 protein", "7 11 DNA");
    Path errors = folder.resolve("errors.tsv");

    Run run = Run.of("evaluate", "--predicted", predicted, "--poleval", "--errors", errors, gold);

    assertThat(run.out())
        .isEqualTo(
            """
            precision       50.00  (1 of 2 predicted)
            recall          50.00  (1 of 2 gold)
            F1              50.00
            nested recall  100.00  (1 of 1 inside another)

            label               P       R       F  correct  predicted    gold
            DNA              0.00    0.00    0.00        0          1       1
            protein        100.00  100.00  100.00        1          1       1

            depth               P       R       F  correct  predicted    gold
            1                0.00    0.00    0.00        0          1       1
            2              100.00  100.00  100.00        1          1       1

            errors: 0 label, 1 boundary, 0 missed, 0 spurious

            PolEval             P       R       F  correct  predicted    gold
            exact           50.00   50.00   50.00        1          2       2
            overlap        100.00  100.00  100.00        2          2       2
            final                           90.00
            """);
    assertThat(Files.readAllLines(errors))
        .hasSize(2)
        .last()
        .isEqualTo(
            "boundary\t"
                + gold
                + ", line 1\tDNA\t2\t11\tIL-2 gene\tDNA\t7\t11\tgene\t😀 IL-2 gene");
    Run.of("evaluate", "--predicted", predicted, "--errors", predicted, gold)
        .assertFailed(2, "overwrite");
  }

  @Test
  void bootstrapComparesTwoSystemsInDifferentFormats() throws IOException {
    Path gold = Files.writeString(folder.resolve("gold.conll"), "Ada\tB-PER\n\n".repeat(40));
    String right = Files.readString(file("right.jsonl", "Ada", "0 3 PER"));
    Path rival =
        Files.writeString(
            folder.resolve("rival.jsonl"), (right + right.replace("PER", "LOC")).repeat(20));

    JsonNode bootstrap =
        Run.of("evaluate", "--json", "--predicted", gold, "--against", rival, "--samples=999", gold)
            .json()
            .get(0)
            .get("bootstrap");

    assertThat(
            Stream.of("/difference", "/against/f1", "/p").map(key -> bootstrap.at(key).asDouble()))
        .containsExactly(0.5, 0.5, 0.001);
    Run.of("evaluate", "--predicted", gold, "--against", folder.resolve("right.jsonl"), gold)
        .assertFailed(1, "has 40 documents", "have 1");
    Run.of("evaluate", "--predicted", gold, "--seed=2", gold).assertFailed(2, "for --against");
  }

  @Test
  void readingOptionsReachPredictionsOnlyWhenAsked() throws IOException {
    Path latin =
        Files.writeString(
            folder.resolve("latin.conll"), "Zoë\tB-PER\n", StandardCharsets.ISO_8859_1);
    Path unicode = file("unicode.jsonl", "Zoë", "0 3 PER");

    assertThat(Run.of("evaluate", "--encoding=latin1", "--predicted", unicode, latin).out())
        .containsPattern("F1 +100");
    Run.of("evaluate", "--encoding=latin1", "--predicted", latin, latin)
        .assertFailed(1, "--read-alike");
    assertThat(
            Run.of("evaluate", "--encoding=latin1", "--read-alike", "--predicted", latin, latin)
                .out())
        .containsPattern("F1 +100");
  }

  @Test
  void documentsThatDoNotPairAreAnError() throws IOException {
    Path gold = file("gold.jsonl", "one");
    Path twice = Files.writeString(folder.resolve("twice.jsonl"), Files.readString(gold).repeat(2));

    Run.of("evaluate", "--predicted", file("other.jsonl", "two"), gold)
        .assertFailed(1, "other.jsonl, line 1", "differ");
    Run.of("evaluate", "--predicted", twice, gold).assertFailed(1, "has 1 documents", "have 2");
    Run.of("evaluate", "--predicted", gold, "--model", "genia", gold)
        .assertFailed(2, "no model options");
    Run.of("evaluate", "--predicted", gold, "--policy", "union", gold)
        .assertFailed(2, "no model options");
  }
}

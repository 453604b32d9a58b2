package org.nestner.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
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

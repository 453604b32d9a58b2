package org.nestner.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nestner.testing.TestFiles;

class ImportCommandTest {
  private static final Path SAMPLES =
      TestFiles.root().resolve("java/importer/src/test/resources/checkpoints");
  private static final Path TAGGER = SAMPLES.resolve("flair-tagger/model.pt");

  @TempDir Path folder;

  @Test
  void importedModelPredicts() {
    Run run = Run.of("import", TAGGER, "--out", folder.resolve("model"));
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.out()).isEmpty();

    String text = "Anna Kowalska works for Norda Bank in Kraków.";
    JsonNode result =
        Run.of("predict", "--model", folder.resolve("model"), "--text", text).json().get(0);
    assertThat(result.get("entities").findValuesAsText("text"))
        .containsExactly("Anna Kowalska", "Norda Bank", "Kraków");
  }

  @Test
  void glinerLooksForTheLabelsOfEachCallAndRedactsByThem() {
    Path model = folder.resolve("model");
    assertThat(Run.of("import", SAMPLES.resolve("gliner/span"), "--out", model).status()).isZero();
    String text = "Tom Reed left Berlin. She works for the Bank of Oslo.";

    JsonNode found =
        Run.of("predict", "--model", model, "--labels", "person,big city,Café", "--text", text)
            .json()
            .get(0);
    Run redacted =
        Run.of(
            "redact",
            "--model",
            "none",
            "--model",
            model,
            "--labels",
            "big city,person",
            "--text",
            text);

    assertThat(found.get("entities").findValuesAsText("label")).contains("big city");
    assertThat(redacted.out())
        .as(redacted.err())
        .containsPattern("PERSON|big city")
        .doesNotContain(text);
    Run.of("predict", "--model", model, "--text", text).assertFailed(1, "--labels");
  }

  @Test
  void existingFolderNeedsForce() throws IOException {
    Path out = Files.createDirectory(folder.resolve("model"));
    Path old = Files.writeString(out.resolve("config.json"), "old");

    Run.of("import", TAGGER, "--out", out).assertFailed(1, "already exists", "--force");
    assertThat(old).hasContent("old");

    assertThat(Run.of("import", TAGGER, "--out", out, "--force").status()).isZero();
    assertThat(old).content().contains("\"flair\"");
  }

  @Test
  void failureIsOneLineAndLeavesNothing() {
    Path out = folder.resolve("model");
    Run.of("import", SAMPLES.resolve("flair-variants/gru.pt"), "--out", out)
        .assertFailed(1, "GRU", "LSTM");
    Run.of("import", "missing.pt", "--out", out).assertFailed(1, "missing.pt: no such file");
    Run.of("import", TAGGER).assertFailed(2, "--out");
    assertThat(folder).isEmptyDirectory();
  }
}

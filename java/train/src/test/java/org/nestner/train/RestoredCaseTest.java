package org.nestner.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.Mention;
import org.nestner.Recognizer;

/** A network with {@code restoreCase} learns from the spellings that it will be given. */
class RestoredCaseTest {
  private static final String SENTENCE = "Anna left Oslo";

  @TempDir Path folder;

  @BeforeEach
  void writeVectors() throws IOException {
    Files.writeString(folder.resolve("table.txt"), "left 1 0\nOslo 0 1\nAnna 1 1\noslo 1 0\n");
  }

  @ParameterizedTest
  @CsvSource({"bilstm,vectors", "compact,vectors", "compact,projected-vectors"})
  void lowerCaseTeachesWhatOrdinaryTextDoes(String architecture, String table) throws IOException {
    Path recipe = recipe(architecture, table, table.equals("vectors") ? "" : "\"width\": 4,");
    trainer(SENTENCE).recipe(recipe).writeTo(folder.resolve("ordinary"));
    trainer(SENTENCE)
        .from(folder.resolve("ordinary").toString())
        .epochs(1)
        .writeTo(folder.resolve("tuned"));
    trainer(SENTENCE.toLowerCase(Locale.ROOT)).recipe(recipe).writeTo(folder.resolve("lower"));
    trainer(SENTENCE.toUpperCase(Locale.ROOT))
        .from(folder.resolve("ordinary").toString())
        .epochs(1)
        .writeTo(folder.resolve("tuned-upper"));

    assertThat(weights("lower")).hasSameBinaryContentAs(weights("ordinary"));
    assertThat(weights("tuned-upper")).hasSameBinaryContentAs(weights("tuned"));
    try (Recognizer ner = Recognizer.builder(folder.resolve("tuned")).build()) {
      assertThat(ner.recognize("anna left oslo")).map(Mention::text).containsExactly("oslo");
    }
  }

  @Test
  void aTableWithoutCapitalsIsRefused() throws IOException {
    Trainer trainer =
        trainer(SENTENCE).recipe(recipe("compact", "vectors", "\"lowerCase\": true,"));

    assertThatThrownBy(() -> trainer.writeTo(folder.resolve("model")))
        .hasMessageContainingAll("restoreCase", "lowerCase");
  }

  private Path weights(String model) {
    return folder.resolve(model).resolve("model.safetensors");
  }

  private Path recipe(String architecture, String table, String more) throws IOException {
    return Files.writeString(
        folder.resolve("recipe.json"),
        """
        {"epochs": 6, "optimizer": {"rate": 0.03, "batch": 4, "warmUpSteps": 2},
         "%s": {"hidden": 8, "layers": 1, "variationalDropout": 0,
                "embedders": [{"type": "%s", "vectors": "table.txt", %s "restoreCase": true}]}}
        """
            .formatted(architecture, table, more));
  }

  private Trainer trainer(String text) throws IOException {
    String document =
        """
        {"text": "%s", "entities": [{"start": 10, "end": 14, "label": "LOC"}]}
        """
            .formatted(text);
    Path corpus = Files.writeString(folder.resolve("corpus.jsonl"), document.repeat(24));
    return Trainer.of(corpus, corpus);
  }
}

package org.nestner.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nestner.Recognizer;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;

class SpanTrainingTest {
  private static final String TINY =
      """
      {"epochs": 5, "optimizer": {"rate": 0.02, "batch": 8},
       "span": {"hidden": 12, "spanHidden": 24, "variationalDropout": 0, "embedders": [
         {"type": "words", "width": 8}, {"type": "spelling", "rows": 256, "width": 8}]}}
      """;

  /** Twenty words, which is more than any network finds unless its data has them. */
  private static final String LONG = "start" + " on".repeat(18) + " end";

  @TempDir Path folder;

  private static List<Document> documents(String inner) {
    return IntStream.range(0, 120)
        .mapToObj(
            i ->
                i % 3 == 0
                    ? Document.ofText(LONG + " is " + i)
                        .withAnnotations(List.of(new Annotation(0, LONG.length(), "title")))
                    : Document.ofText("the p" + i % 7 + " gene site works in " + i)
                        .withAnnotations(
                            List.of(
                                new Annotation(4, 11, "DNA"),
                                new Annotation(7, 16, "site"),
                                new Annotation(4, 6, inner),
                                new Annotation(4, 6, "symbol"))))
        .toList();
  }

  private Path recipe(String json) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "recipe", ".json"), json);
  }

  private static List<String> found(Path model, String text) {
    try (Recognizer ner = Recognizer.builder(model).build()) {
      return ner.recognize(text).stream().map(each -> each.label() + " " + each.text()).toList();
    }
  }

  @Test
  void learnsNestedCrossingDoublyLabelledAndLongMentionsAndGoesOnFromThem() throws IOException {
    Path model = folder.resolve("model");
    Trainer.of(documents("protein")).recipe(recipe(TINY)).writeTo(model);

    assertThat(found(model, "the p3 gene site works in 7"))
        .containsExactlyInAnyOrder("DNA p3 gene", "site gene site", "protein p3", "symbol p3");
    assertThat(found(model, LONG + " is 7")).containsExactly("title " + LONG);

    Path next = folder.resolve("next");
    Trainer.of(documents("protein").subList(0, 30))
        .from(model.toString())
        .recipe(recipe("{\"epochs\": 1, \"optimizer\": {\"rate\": 0.000001}}"))
        .writeTo(next);
    assertThat(found(next, "the p3 gene site works in 7"))
        .contains("DNA p3 gene", "site gene site");
  }

  @Test
  void aPairCannotTrainAProjection() throws IOException {
    Path recipe =
        recipe(
            """
            {"bilstm": {"embedders": [{"type": "projected-vectors", "vectors": "v", "width": 4}]}}
            """);

    assertThatThrownBy(
            () -> Trainer.of(documents("protein")).recipe(recipe).writeTo(folder.resolve("model")))
        .hasMessageContaining("the two taggers of a pair");
  }
}

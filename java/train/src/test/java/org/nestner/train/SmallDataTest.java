package org.nestner.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Mention;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.Precision;
import org.nestner.Recognizer;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.CorpusWriter;
import org.nestner.corpus.Document;
import org.nestner.corpus.OutputFormat;
import org.nestner.corpus.ReadOptions;
import org.nestner.importer.internal.JsonFiles;
import org.nestner.testing.TestFiles;

/** What a user with little data does: no dev set, no schedule, and another model's help. */
class SmallDataTest {
  private static final Path FROZEN =
      TestFiles.root().resolve("java/core/src/test/resources/frozen");
  private static final String TINY =
      """
      {"epochs": %s, "compact": {"hidden": 16, "summary": 16, "headHidden": 16, "embedders": [{"type": "words", "width": 8}, {"type": "characters", "characterWidth": 4, "hidden": 4}]},
       "optimizer": {"rate": %s}}\
      """;

  @TempDir Path folder;
  private final List<String> lines = new ArrayList<>();

  private static List<Document> documents(String inner) {
    return IntStream.range(0, 200)
        .mapToObj(
            i ->
                Document.ofText("the p" + i % 7 + " gene works in " + i)
                    .withAnnotations(
                        List.of(new Annotation(4, 11, "DNA"), new Annotation(4, 6, inner))))
        .toList();
  }

  private Path recipe(String json) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "recipe", ".json"), json);
  }

  private Path train(Trainer trainer, String name) {
    trainer.listener(lines::add).writeTo(folder.resolve(name));
    return folder.resolve(name);
  }

  private Path tiny() throws IOException {
    return train(
        Trainer.of(documents("protein")).recipe(recipe(TINY.formatted(4, "0.03, \"batch\": 4"))),
        "tiny");
  }

  private static List<String> found(Path model, String text) {
    try (Recognizer ner = Recognizer.builder(model).precision(Precision.FP32).build()) {
      return ner.recognize(text, Options.defaults().policy(Policy.UNION)).stream()
          .map(
              each ->
                  each.label()
                      + " "
                      + each.text()
                      + String.format(Locale.ROOT, " %.3f", each.score()))
          .toList();
    }
  }

  @Test
  void scheduleFollowsTheDataAndADevSetIsHeldOut() throws IOException {
    List<Document> few = new ArrayList<>(documents("protein").subList(0, 20));
    few.add(Document.ofText("one RNA").withAnnotations(List.of(new Annotation(4, 7, "RNA"))));

    Path model = train(Trainer.of(few).recipe(recipe(TINY.formatted("\"auto\"", 0.01))), "model");

    assertThat(String.join("\n", lines))
        .contains(
            "3 of the 21 documents are held out",
            "35 mentions, of which 17 are nested",
            "too rare to learn: RNA 1",
            "epoch 1 of 123",
            " left")
        .doesNotContain("next to nothing");
    assertThat(found(model, "the p3 gene works"))
        .extracting(each -> each.split(" ", -1)[0])
        .containsExactly("DNA", "protein");
  }

  @Test
  void statedScheduleHoldsAndAModelThatLearnedNothingIsWarnedOf() throws IOException {
    List<Document> unlike =
        List.of(
            Document.ofText("a b c d e f g h")
                .withAnnotations(List.of(new Annotation(2, 13, "protein"))));

    train(
        Trainer.of(documents("protein"), unlike).recipe(recipe(TINY.formatted(1, 0.01))), "model");

    assertThat(String.join("\n", lines))
        .contains("epoch 1 of 1,", "learned next to nothing", "number of epochs", "--from english");
  }

  @Test
  void oneLongDocumentGivesUpSomeSentences() throws IOException {
    List<Annotation> genes =
        IntStream.range(0, 20)
            .mapToObj(i -> new Annotation(10 * i + 4, 10 * i + 8, "DNA"))
            .toList();

    train(
        Trainer.of(List.of(Document.ofText("The gene. ".repeat(20)).withAnnotations(genes)))
            .recipe(recipe(TINY.formatted(1, 0.01))),
        "model");

    assertThat(lines).anyMatch(line -> line.endsWith("so 2 sentences are held out."));
  }

  @ParameterizedTest
  @ValueSource(strings = {"format-1-bilstm", "format-1-compact", "format-1-transformer"})
  void trainingStartsWithExactlyTheModelsWeights(String name) throws IOException {
    Path start = FROZEN.resolve(name);
    String text = "The IL-2 gene is expressed in T cells.";
    List<Document> data;
    List<Mention> before;
    Options options =
        name.endsWith("transformer") ? Options.defaults() : Options.defaults().policy(Policy.UNION);
    try (Recognizer ner = Recognizer.builder(start).precision(Precision.FP32).build()) {
      before = ner.recognize(text, options);
      data =
          ner.labels().stream()
              .map(
                  label ->
                      Document.ofText(text).withAnnotations(List.of(new Annotation(4, 6, label))))
              .toList();
    }
    String still =
        "{%s\"optimizer\": {\"rate\": 1e-9}, \"export\": {\"storage\": \"fp32\"}}"
            .formatted(
                name.endsWith("transformer") ? "\"transformer\": {\"encoderRate\": 1e-9}, " : "");

    Path model =
        train(
            Trainer.of(data, data)
                .from(start.toString())
                .keepLabels(false)
                .recipe(recipe(still))
                .epochs(1),
            "model");

    try (Recognizer ner = Recognizer.builder(model).precision(Precision.FP32).build()) {
      assertThat(before).isNotEmpty();
      assertThat(ner.recognize(text, options))
          .extracting(Mention::toString)
          .containsExactlyInAnyOrderElementsOf(before.stream().map(Mention::toString).toList());
    }
  }

  @Test
  void oldLabelsAreKeptByDefaultExactlyAsTheyWereAndNestWithTheNewOnes() throws IOException {
    Path old = tiny();
    List<Document> cells =
        documents("protein").stream()
            .map(each -> each.withAnnotations(List.of(new Annotation(0, 11, "phrase"))))
            .toList();
    Trainer tuning =
        Trainer.of(cells)
            .recipe(recipe("{\"epochs\": 3, \"optimizer\": {\"rate\": 0.03, \"batch\": 4}}"));

    Path tuned = train(tuning.from(old.toString()), "tuned");
    Path again = train(tuning.from(tuned.toString()), "again");

    for (Path model : List.of(tuned, again)) {
      List<String> all = found(model, "the p3 gene works");
      assertThat(all.get(0)).startsWith("phrase the p3 gene");
      assertThat(all.subList(1, all.size())).hasSize(2).isEqualTo(found(old, "the p3 gene works"));
    }
    assertThat(again.toFile().list()).containsExactlyInAnyOrder(tuned.toFile().list());
  }

  @Test
  void propagationIsWrittenInheritedAndTurnedOff() throws IOException {
    Trainer trainer = Trainer.of(documents("protein").subList(0, 20)).epochs(1);
    Trainer first = trainer.from(FROZEN.resolve("format-1-compact").toString());
    Path model = train(first.recipe(recipe("{\"export\": {\"propagation\": 0.8}}")), "stated");
    Trainer next = trainer.from(model.toString());
    Path inherited = train(next, "inherited");
    Path off = train(next.recipe(recipe("{\"export\": {\"propagation\": null}}")), "off");

    assertThat(List.of(model, inherited, off))
        .map(each -> JsonFiles.read(each.resolve("config.json")).path("propagation").asText())
        .containsExactly("0.8", "0.8", "");
  }

  @Test
  void whatAStartingModelSettlesCannotBeChanged() throws IOException {
    Trainer trainer =
        Trainer.of(documents("protein")).from(FROZEN.resolve("format-1-compact").toString());
    Path wider = recipe("{\"compact\": {\"hidden\": 999}}");

    assertThatThrownBy(() -> train(trainer.recipe(wider), "a"))
        .hasMessageContaining("compact.hidden");
    assertThatThrownBy(() -> train(trainer.architecture(Architecture.BILSTM), "a"))
        .hasMessageContaining("compact network");
    assertThatThrownBy(
            () -> train(trainer.from(FROZEN.resolve("format-1-token-classifier").toString()), "a"))
        .hasMessageContaining("--encoder");
  }

  @Test
  void studentLearnsFromItsTeacherAndNeverFromTheDevSet() throws IOException {
    Path texts = folder.resolve("texts.jsonl");
    CorpusWriter.writeAll(
        texts,
        OutputFormat.JSONL,
        documents("protein").stream().map(each -> each.withAnnotations(List.of())).toList());
    Path dev = folder.resolve("dev.jsonl");
    CorpusWriter.writeAll(dev, OutputFormat.JSONL, documents("protein").subList(0, 7));

    train(
        Trainer.taughtBy(tiny().toString(), texts, ReadOptions.defaults())
            .dev(dev)
            .recipe(recipe(TINY.formatted(4, "0.03, \"batch\": 4"))),
        "student");

    assertThat(String.join("\n", lines))
        .contains(
            "Left out 7 of",
            "Learning from 193 sentences",
            "student scores 100.00 F1, and its teacher 100.00",
            "as fast as");
  }

  @Test
  void teachingThatCannotWorkIsRefusedBeforeItStarts() throws IOException {
    String teacher = FROZEN.resolve("format-1-compact").toString();
    Path empty = Files.writeString(folder.resolve("empty.txt"), " \n");
    ReadOptions options = ReadOptions.defaults();

    assertThatThrownBy(() -> train(Trainer.taughtBy("absent", empty, options), "a"))
        .hasMessageContaining("neither a folder");
    assertThatThrownBy(() -> train(Trainer.taughtBy(teacher, empty, options), "a"))
        .hasMessageContaining("no text");
    assertThatThrownBy(
            () -> train(Trainer.of(documents("GENE")).teacher(teacher, empty, options), "a"))
        .hasMessageContainingAll("clash", "GENE");
    assertThat(folder.toFile().list()).containsExactly("empty.txt");
  }
}

package org.nestner.internal.network.transformer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Backend;
import org.nestner.Mention;
import org.nestner.ModelException;
import org.nestner.Options;
import org.nestner.Recognizer;
import org.nestner.SentenceSplitting;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.json.Json;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.nesting.Scheme;
import org.nestner.internal.network.WordBatch;
import org.nestner.testing.LoadedNetwork;
import org.nestner.testing.RandomModel;
import org.nestner.testing.TestFiles;

class TransformerNetworkTest {
  private static final TransformerConfig.Feedback FEEDBACK =
      new TransformerConfig.Feedback(1, Scheme.BIOES);
  private static final List<List<String>> SENTENCES =
      RandomModel.TEXTS.stream().map(text -> List.of(text.split(" ", -1))).toList();

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"0, BIOES", "1, BIO", "2, BIOES", "3, BIOES"})
  void runningTheLowerLayersOnceEqualsRunningEverythingEachPass(int tagLayer, Scheme read) {
    Path model =
        RandomEncoder.small()
            .writeTransformer(folder.resolve("m"), new TransformerConfig.Feedback(tagLayer, read));
    Set<Integer> batchSizes = new TreeSet<>();
    try (LoadedNetwork loaded = new LoadedNetwork(model, Backend.EJML)) {
      loaded.iterate(
          WordBatch.of(SENTENCES),
          8,
          (pass, emissions) -> {
            batchSizes.add(pass.members().length);
            assertThat(emissions.values()).isEqualTo(fromScratch(loaded, pass));
          });
    }
    assertThat(batchSizes).as("sentences leave the batch as they converge").hasSizeGreaterThan(1);
  }

  @Test
  void foundMentionsChangeTheNextPass() {
    List<Matrix> passes = new ArrayList<>();
    Path model = RandomEncoder.small().writeTransformer(folder.resolve("m"), FEEDBACK);
    try (LoadedNetwork loaded = new LoadedNetwork(model, Backend.EJML)) {
      loaded.iterate(WordBatch.of(SENTENCES.subList(0, 1)), 2, (pass, each) -> passes.add(each));
    }
    assertThat(passes.get(1).values()).isNotEqualTo(passes.get(0).values());
  }

  @Test
  void flatNetworkMakesOnePass() {
    assertThat(mentions(RandomEncoder.small(), null, RandomModel.TEXTS.get(3)))
        .isNotEmpty()
        .allMatch(mention -> mention.pass() == 1 && mention.parent().isEmpty());
  }

  @Test
  void windowsNeitherLoseNorDoubleAMention() {
    String text = String.join(" ", RandomModel.TEXTS).replace(".", "");
    List<Mention> whole = mentions(new RandomEncoder(512, true), FEEDBACK, text);
    assertThat(whole)
        .anyMatch(mention -> mention.pass() > 1)
        .anyMatch(mention -> mention.text().length() > 20);

    for (int window : new int[] {5, 8, 13}) {
      assertThat(mentions(new RandomEncoder(window, true), FEEDBACK, text)).isEqualTo(whole);
    }
  }

  @Test
  void sentenceLongerThanOneReadingKeepsEveryMentionOnce() {
    List<String> tags = List.of("O", "S-x", "S-y");
    Path model = new RandomEncoder(16, true).writeClassifier(folder.resolve("m"), tags);
    String unit = "a b c d e f g h i j k l m n o p ";
    int repeats = 700;
    try (Recognizer ner = Recognizer.builder(model).backend(Backend.EJML).build()) {
      List<Integer> starts = ner.recognize(unit).stream().map(Mention::start).toList();
      assertThat(starts).isNotEmpty();
      assertThat(ner.recognize(unit.repeat(repeats)).stream().map(Mention::start).toList())
          .isEqualTo(
              IntStream.range(0, repeats)
                  .boxed()
                  .flatMap(i -> starts.stream().map(start -> start + i * unit.length()))
                  .toList());
    }
  }

  @Test
  void classifierNeverGivesATagThatItLacks() {
    Path model = RandomEncoder.small().writeClassifier(folder.resolve("m"), List.of("U-x", "U-y"));
    try (Recognizer ner = Recognizer.builder(model).backend(Backend.EJML).build()) {
      assertThat(ner.recognize("one two three four"))
          .extracting(Mention::text)
          .containsExactly("one", "two", "three", "four");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"tagLayer\" : 1 | \"tagLayer\" : 4 | \"network.tagLayer\" must be a whole number from 0"
            + " to 3",
        "\"heads\" : 2 | \"heads\" : 3 | must divide the width",
        "\"overlap\" : 6 | \"overlap\" : 22 | has no room",
        "\"window\" : 24 | \"window\" : 25 | from 1 to 24",
        "\"vocabulary\" : 55 | \"vocabulary\" : 54 | ids up to 54",
        "\"standard\" | \"tokenizer\" | for a token classifier or GLiNER, and only then"
      })
  void wrongConfigIsRefused(String old, String changed, String message) throws IOException {
    Path model = RandomEncoder.small().writeTransformer(folder.resolve("m"), FEEDBACK);
    Path config = model.resolve("config.json");
    Files.writeString(config, Files.readString(config).replace(old, changed));

    assertThatThrownBy(() -> Recognizer.builder(model).backend(Backend.EJML).build())
        .isInstanceOf(ModelException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({"2, 1", "6, 3", "12, 6", "24, 19"})
  void tagLayerDefaultsToThePapers(int layers, int tagLayer) {
    assertThat(TransformerConfig.defaultTagLayer(layers)).isEqualTo(tagLayer);
  }

  @ParameterizedTest
  @ValueSource(strings = {"format-1-transformer", "format-1-token-classifier"})
  void oldFolderGivesTheMentionsThatItGaveThen(String name) throws IOException {
    Path fixture = TestFiles.root().resolve("java/core/src/test/resources/frozen").resolve(name);
    JsonNode expected =
        Json.parse(
            Files.readAllBytes(fixture.resolve("expected.jsonl")), IllegalStateException::new);
    try (Recognizer ner = Recognizer.builder(fixture).backend(Backend.EJML).build()) {
      assertThat(ner.recognize(expected.get("text").asText()))
          .isNotEmpty()
          .zipSatisfy(
              expected.get("entities").valueStream().toList(),
              (mention, entity) -> {
                assertThat(mention.start()).isEqualTo(entity.get("start").asInt());
                assertThat(mention.text()).isEqualTo(entity.get("text").asText());
                assertThat(mention.label()).isEqualTo(entity.get("label").asText());
                assertThat(mention.score())
                    .isCloseTo(entity.get("score").floatValue(), within(1e-4f));
              });
    }
  }

  /** Each sentence of a pass alone, from its words up. */
  private static float[] fromScratch(LoadedNetwork loaded, Pass pass) {
    List<Matrix> parts = new ArrayList<>();
    for (int i = 0; i < pass.members().length; i++) {
      WordBatch alone = WordBatch.of(List.of(SENTENCES.get(pass.members()[i])));
      Pass same = Pass.of(alone.sentences(), List.of(pass.histories().get(i)), new int[] {0});
      parts.add(loaded.emissions(loaded.prepare(alone), same));
    }
    return Matrix.stack(parts).values();
  }

  private List<Mention> mentions(
      RandomEncoder encoder, TransformerConfig.@Nullable Feedback feedback, String text) {
    Path model = encoder.writeTransformer(folder.resolve(encoder.window() + "/model"), feedback);
    try (Recognizer ner = Recognizer.builder(model).backend(Backend.EJML).build()) {
      return ner.recognize(text, Options.defaults().sentences(SentenceSplitting.NONE).maxPasses(5));
    }
  }
}

package org.nestner.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Backend;
import org.nestner.Mention;
import org.nestner.ModelException;
import org.nestner.OffsetUnit;
import org.nestner.Options;
import org.nestner.Precision;
import org.nestner.Recognizer;
import org.nestner.internal.engine.Backends;
import org.nestner.internal.json.Json;

/** The checkpoints are made by gliner itself, which also says what they find. */
class GlinerTest {
  private static final Options ASKING =
      Options.defaults().labels(List.of("person", "big city", "Café"));
  private static final String TEXT = "Tom Reed left Berlin. She works for the Bank of Oslo.";

  @TempDir Path folder;

  private Path imported(String variant) {
    Importer.of(Samples.file("gliner/" + variant)).writeTo(folder.resolve(variant));
    return folder.resolve(variant);
  }

  private Recognizer open(String variant) {
    return Recognizer.builder(imported(variant)).precision(Precision.FP32).build();
  }

  private static void assertAgrees(Path model, String variant, Backend backend) {
    try (Recognizer ner =
        Recognizer.builder(model).backend(backend).precision(Precision.FP32).build()) {
      for (JsonNode expected : Samples.expected("gliner/" + variant).get("cases")) {
        Options nested = ASKING.offsets(OffsetUnit.CODE_POINTS);
        Options options = expected.get("flat").asBoolean() ? nested.maxPasses(1) : nested;
        assertThat(ner.recognize(expected.get("text").asText(), options))
            .zipSatisfy(
                expected
                    .get("mentions")
                    .valueStream()
                    .sorted(
                        Comparator.<JsonNode>comparingInt(each -> each.get("start").asInt())
                            .thenComparingInt(each -> -each.get("end").asInt()))
                    .toList(),
                (mention, theirs) -> {
                  assertThat(List.of(mention.start(), mention.end(), mention.label()))
                      .containsExactly(
                          theirs.get("start").asInt(),
                          theirs.get("end").asInt(),
                          theirs.get("label").asText());
                  assertThat(mention.score())
                      .isCloseTo(theirs.get("score").floatValue(), within(1e-4f));
                });
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"span", "bare", "token", "bi"})
  void everyBackendGivesGlinersMentionsAndScores(String variant) {
    Path model = imported(variant);
    for (Backend backend : List.of(Backend.EJML, Backend.SIMD, Backend.CUDA)) {
      if (!Backends.status(backend).startsWith("unavailable")) {
        assertAgrees(model, variant, backend);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"span", "token", "bi"})
  void frozenFolderGivesTheSameMentions(String variant) {
    assertAgrees(Samples.file("../frozen/format-1-gliner-" + variant), variant, Backend.EJML);
  }

  @ParameterizedTest
  @ValueSource(strings = {"span", "bare", "token", "bi"})
  void longTextIsReadToItsEndAndNoSpanIsFoundTwice(String variant) {
    String text = (TEXT + " ").repeat(variant.equals("bare") ? 420 : 45);
    try (Recognizer ner = open(variant)) {
      List<Mention> found = ner.recognize(text, ASKING.minScore(0.01));

      assertThat(found).extracting(m -> List.of(m.start(), m.end())).doesNotHaveDuplicates();
      assertThat(found.get(found.size() - 1).end()).isGreaterThan(text.length() - TEXT.length());
      assertThat(found)
          .allMatch(
              mention -> mention.text().equals(text.substring(mention.start(), mention.end())));
    }
  }

  @Test
  void labelsThatDoNotFitOneWindowAreAllScored() {
    List<String> many = IntStream.range(0, 60).mapToObj(i -> "Berlin " + i).toList();
    try (Recognizer ner = open("bare")) {
      Options options = Options.defaults().labels(many).minScore(0.01).alternatives(100);

      assertThat(ner.recognize(TEXT, options))
          .isNotEmpty()
          .allSatisfy(
              mention -> {
                assertThat(mention.alternatives()).hasSize(59);
                assertThat(mention.alternatives().get(0).probability())
                    .isLessThanOrEqualTo(mention.score());
              });
    }
  }

  @Test
  void textGetsTheSameMentionsWhateverElseIsInTheCall() {
    try (Recognizer ner = open("span")) {
      List<String> texts = Stream.generate(() -> TEXT).limit(200).toList();

      assertThat(ner.recognizeAll(texts, ASKING)).containsOnly(ner.recognize(TEXT, ASKING));
    }
  }

  @Test
  void wordThatTheTokenizerDropsShiftsNoMention() {
    try (Recognizer ner = open("bare")) {
      assertThat(ner.recognize("\u0007 " + TEXT, ASKING.verbatim(true)))
          .isNotEmpty()
          .extracting(Mention::text)
          .isEqualTo(ner.recognize(TEXT, ASKING).stream().map(Mention::text).toList());
    }
  }

  @Test
  void callWithoutLabelsIsRefused() {
    try (Recognizer ner = open("span")) {
      ner.warmUp();

      assertThat(ner.takesAnyLabel()).isTrue();
      assertThatThrownBy(() -> ner.recognize(TEXT))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("no labels of its own");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "span_mode, '\"markerV1\"'",
    "post_fusion_schema, '\"l2t\"'",
    "labels_decoder, '\"gpt2\"'",
    "relations_layer, '\"dot\"'",
    "fuse_layers, true",
    "words_splitter_type, '\"jieba\"'"
  })
  void otherVariantsAreRefusedByName(String key, String value) throws IOException {
    ObjectNode config = (ObjectNode) Samples.json(Samples.file("gliner/span/gliner_config.json"));
    config.set(key, Json.parse(value.getBytes(UTF_8), IllegalStateException::new));
    Files.write(folder.resolve("gliner_config.json"), Json.pretty(config));

    assertThatThrownBy(() -> Importer.of(folder).writeTo(folder.resolve("model")))
        .isInstanceOf(ModelException.class)
        .hasMessageContainingAll(key, "not supported");
  }
}

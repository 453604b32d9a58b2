package org.nestner.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Backend;
import org.nestner.Mention;
import org.nestner.Options;
import org.nestner.Precision;
import org.nestner.Recognizer;
import org.nestner.SentenceSplitting;
import org.nestner.internal.engine.Backends;
import org.nestner.internal.json.Json;
import org.nestner.internal.network.crf.CrfNetwork;
import org.nestner.internal.text.Sentence;
import org.nestner.internal.text.flair.FlairSplitter;

/** Imported taggers against what Flair computed. */
class FlairTaggerTest {
  private static final String[] TAGGERS = {
    "flair-tagger",
    "flair-0.4-tagger",
    "flair-transformer-tagger",
    "flair-variants/projected",
    "flair-variants/pickled-modules",
    "flair-variants/parts-of-speech",
    "flair-variants/transformer-stack",
    "flair-variants/transformer-context",
    "flair-variants/families"
  };

  @TempDir static Path models;

  static Stream<Arguments> taggers() {
    return Bench.onEveryBackend(TAGGERS);
  }

  @BeforeAll
  static void importAll() {
    for (String sample : TAGGERS) {
      Importer.of(Samples.file(sample + "/model.pt")).writeTo(models.resolve(sample));
    }
  }

  @ParameterizedTest
  @MethodSource("taggers")
  void emissionsAndTagsAreFlairs(String sample, Backend backend) {
    JsonNode expected = Samples.expected(sample);
    List<String> names = Samples.strings(expected.get("tag_names"));
    try (Bench bench = new Bench(backend)) {
      CrfNetwork network = bench.network(models.resolve(sample), Precision.FP32);
      Bench.Step step = bench.passes(network, 0, tokens(expected)).get(0);
      Bench.assertClose(step.emissions(), joined(expected, "emissions"), 2e-4f);
      // Flair reports "_" as "O".
      assertThat(Arrays.stream(step.decoded().tags()).mapToObj(names::get))
          .map(name -> name.replace("_", "O"))
          .isEqualTo(Samples.strings(joined(expected, "tags")));
    }
  }

  @ParameterizedTest
  @MethodSource("taggers")
  void halfPrecisionStaysClose(String sample, Backend backend) {
    assumeTrue(Backends.provider(backend).precisions().contains(Precision.FP16), "it has no fp16");
    JsonNode expected = Samples.expected(sample);
    try (Bench bench = new Bench(backend)) {
      CrfNetwork network = bench.network(models.resolve(sample), Precision.FP16);
      float[] actual = bench.passes(network, 0, tokens(expected)).get(0).emissions().values();
      float[] exact =
          Samples.floats(
              joined(expected, "emissions").valueStream().flatMap(JsonNode::valueStream).toList());
      double error =
          IntStream.range(0, exact.length)
              .mapToDouble(i -> Math.pow(actual[i] - exact[i], 2))
              .sum();
      double size = IntStream.range(0, exact.length).mapToDouble(i -> Math.pow(exact[i], 2)).sum();
      // Rounding errors grow along a recurrence, so the bound is on the whole: four fp16 steps.
      assertThat(Math.sqrt(error / size)).isLessThan(4 * 0x1p-10);
    }
  }

  @ParameterizedTest
  @MethodSource("taggers")
  void spansAreFlairs(String sample, Backend backend) {
    JsonNode expected = Samples.expected(sample);
    try (Recognizer ner = open(sample, backend)) {
      assertThat(ner.recognizeAllWords(tokens(expected)))
          .zipSatisfy(
              expected.get("sentences"),
              (mentions, sentence) ->
                  assertThat(
                          mentions.stream().map(m -> m.start() + " " + m.end() + " " + m.label()))
                      .isEqualTo(
                          sentence
                              .get("spans")
                              .valueStream()
                              .map(
                                  s ->
                                      s.get("start")
                                          + " "
                                          + s.get("end")
                                          + " "
                                          + s.get("type").asText())
                              .toList()));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"flair-tagger", "flair-transformer-tagger"})
  void rawTextGivesFlairsWordsAndSpansAtTheCallersOffsets(String sample) {
    try (Recognizer ner = open(sample, Backend.EJML)) {
      for (JsonNode expected : Samples.expected(sample).get("raw_text")) {
        String text = expected.get("text").asText();
        List<Sentence> whole = new FlairSplitter().split(text, SentenceSplitting.NONE);
        assertThat(whole.stream().flatMap(sentence -> sentence.words().stream()))
            .isEqualTo(Samples.strings(expected.get("tokens")));
        assertThat(ner.recognize(text, Options.defaults().sentences(SentenceSplitting.NONE)))
            .zipSatisfy(
                expected.get("spans"),
                (mention, span) -> {
                  assertThat(mention.label()).isEqualTo(span.get("type").asText());
                  assertThat(mention.start())
                      .isEqualTo(whole.get(0).starts()[span.get("start").asInt()]);
                  assertThat(mention.end())
                      .isEqualTo(whole.get(0).ends()[span.get("end").asInt() - 1]);
                });
      }
    }
  }

  /** A folder written by a release opens in every later one. Never regenerate these fixtures. */
  @ParameterizedTest
  @ValueSource(strings = {"pickled-modules", "transformer-context"})
  void folderInFormatOneStillGivesFlairsEmissions(String variant) {
    JsonNode expected =
        Samples.json(Samples.file("../frozen/format-1-flair-" + variant + "/expected.json"));
    try (Bench bench = new Bench(Backend.EJML)) {
      CrfNetwork network =
          bench.network(Samples.file("../frozen/format-1-flair-" + variant), Precision.FP32);
      Bench.assertClose(
          bench.passes(network, 0, tokens(expected)).get(0).emissions(),
          joined(expected, "emissions"),
          2e-4f);
    }
  }

  @Test
  void scoreIsTheMarginalOfTheTypeOverAllItsTags() {
    JsonNode expected = Samples.expected("flair-transformer-tagger");
    JsonNode sentence = expected.get("sentences").get(0);
    List<String> names = Samples.strings(expected.get("tag_names"));
    try (Recognizer ner = open("flair-transformer-tagger", Backend.EJML)) {
      List<Mention> mentions = ner.recognizeWords(Samples.strings(sentence.get("tokens")));
      Mention last = mentions.get(mentions.size() - 1);
      JsonNode emissions = sentence.get("emissions").get(last.start());
      double ofType = 0;
      double total = 0;
      for (int tag = 0; tag < names.size(); tag++) {
        double weight = Math.exp(emissions.get(tag).asDouble());
        ofType += names.get(tag).endsWith("-LOC") ? weight : 0;
        total += weight;
      }
      assertThat(last.text()).isEqualTo("Kraków");
      assertThat(last.score()).isCloseTo((float) (ofType / total), within(1e-4f));
    }
  }

  @Test
  void mentionsAreFoundAfterAnEnormousWordAndAcrossWindows() {
    List<String> sentence = List.of("Anna Kowalska works for Norda Bank in Kraków .".split(" "));
    List<String> words = new ArrayList<>(List.of("x".repeat(1_000_000), "."));
    Collections.nCopies(200, sentence).forEach(words::addAll);
    try (Recognizer ner = open("flair-tagger", Backend.EJML)) {
      assertThat(ner.recognizeWords(words))
          .filteredOn(m -> m.text().equals("Norda Bank"))
          .hasSize(200);
    }
  }

  private static Recognizer open(String sample, Backend backend) {
    return Recognizer.builder(models.resolve(sample))
        .backend(backend)
        .precision(Precision.FP32)
        .build();
  }

  private static List<List<String>> tokens(JsonNode expected) {
    return expected
        .get("sentences")
        .valueStream()
        .map(s -> Samples.strings(s.get("tokens")))
        .toList();
  }

  private static JsonNode joined(JsonNode expected, String key) {
    ArrayNode all = Json.array(List.of());
    expected.get("sentences").forEach(sentence -> sentence.get(key).forEach(all::add));
    return all;
  }
}

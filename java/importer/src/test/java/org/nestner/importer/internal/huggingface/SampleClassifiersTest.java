package org.nestner.importer.internal.huggingface;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.nestner.Backend;
import org.nestner.Mention;
import org.nestner.Options;
import org.nestner.Precision;
import org.nestner.Recognizer;
import org.nestner.SentenceSplitting;
import org.nestner.importer.Samples;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.network.transformer.ClassifierConfig;
import org.nestner.internal.network.transformer.ClassifierTags;
import org.nestner.internal.text.Sentence;
import org.nestner.internal.tokenizer.Tokenizer;
import org.nestner.internal.tokenizer.TokenizerSplitter;
import org.nestner.testing.LoadedNetwork;

/** Holds the imported samples to what {@code transformers} says of them. */
class SampleClassifiersTest {
  private static final double FP32_TOLERANCE = 2e-4;

  /** Weights and activations of 11 bits, against logits of up to about 10. */
  private static final double FP16_TOLERANCE = 5e-2;

  @TempDir static Path models;

  @BeforeAll
  static void importAll() {
    Imports.SAMPLES.forEach(name -> Imports.classifier(Samples.file(name), models.resolve(name)));
  }

  static List<String> samples() {
    return Imports.SAMPLES;
  }

  static Stream<Arguments> samplesOnBackends() {
    return samples().stream()
        .flatMap(name -> LoadedNetwork.backends().stream().map(on -> Arguments.of(name, on)));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void textGetsTheSameIdsWordsAndOffsets(String sample) {
    Tokenizer tokenizer = tokenizer(sample);
    for (String part : List.of("sentences", "too_long")) {
      Samples.expected(sample).get(part).forEach(each -> Imports.assertTokenizes(tokenizer, each));
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void givenWordsGetTheSameIds(String sample) {
    Tokenizer tokenizer = tokenizer(sample);
    for (JsonNode given : Samples.expected(sample).findValues("pre_split")) {
      List<String> words = Samples.strings(given.get("words"));
      IntStream ids = words.stream().flatMapToInt(word -> IntStream.of(tokenizer.wordIds(word)));
      assertThat(Imports.framed(tokenizer, ids))
          .as("%s", words)
          .isEqualTo(Imports.ints(given.get("input_ids")));
    }
  }

  @ParameterizedTest
  @MethodSource("samplesOnBackends")
  void everyPieceGetsTheSameLogits(String sample, Backend backend) {
    boolean isHalf = backend == Backend.CUDA;
    Precision precision = isHalf ? Precision.FP16 : Precision.FP32;
    try (LoadedNetwork loaded = new LoadedNetwork(models.resolve(sample), backend, precision)) {
      ClassifierTags tags = ((ClassifierConfig) loaded.config().network()).tags();
      for (JsonNode sentence : Samples.expected(sample).get("sentences")) {
        // With each piece as a word, every piece is a first piece.
        List<String> ids = Samples.strings(sentence.get("input_ids"));
        if (ids.size() > 2) {
          Matrix emissions = loaded.emissions(ids.subList(1, ids.size() - 1));
          assertLogits(emissions, tags, sentence, isHalf ? FP16_TOLERANCE : FP32_TOLERANCE);
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("samplesOnBackends")
  void givenWordsTakeTheTagsOfTheirFirstPieces(String sample, Backend backend) {
    try (Recognizer ner = Recognizer.builder(models.resolve(sample)).backend(backend).build()) {
      for (JsonNode given : Samples.expected(sample).findValues("pre_split")) {
        List<String> tags = Samples.strings(given.get("word_tags"));
        List<String> found =
            ner.recognizeWords(Samples.strings(given.get("words"))).stream()
                .map(mention -> mention.start() + "-" + mention.end() + " " + mention.label())
                .toList();
        assertThat(found).as("%s", given.get("words")).isEqualTo(spans(tags));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void rawTextHasTheTokenizersWordsWithTheTagsOfTheirFirstPieces(String sample) {
    TokenizerSplitter splitter = new TokenizerSplitter(tokenizer(sample));
    try (Recognizer ner = onCpu(sample)) {
      for (JsonNode expected : Samples.expected(sample).get("sentences")) {
        String text = expected.get("text").asText();
        if (!sample.equals("hf-bert") && text.codePoints().anyMatch(Character::isIdeographic)) {
          // There each piece is a word, which FamiliesTest covers.
          continue;
        }
        List<String> tags = Imports.firstPieceTags(expected);
        List<Sentence> sentences = splitter.split(text, SentenceSplitting.AUTO);
        assertThat(sentences.stream().map(Sentence::length).toList())
            .isEqualTo(tags.isEmpty() ? List.of() : List.of(tags.size()));
        List<Mention> mentions = ner.recognize(text, Options.defaults().verbatim(true));
        assertThat(mentions)
            .allSatisfy(m -> assertThat(m.text()).isNotBlank().isEqualTo(m.text().strip()));
        sentences.forEach(words -> assertLabels(words, tags, mentions));
      }
    }
  }

  @Test
  void mentionsAndScoresAreThoseOfThePipelinesFirstStrategy() {
    JsonNode expected = Samples.expected("hf-bert").get("sentences").get(0);
    try (Recognizer ner = onCpu("hf-bert")) {
      List<Mention> mentions = ner.recognize(expected.get("text").asText());
      assertThat(mentions).hasSameSizeAs(expected.get("spans_first"));
      for (int i = 0; i < mentions.size(); i++) {
        JsonNode span = expected.get("spans_first").get(i);
        Mention mention = mentions.get(i);
        assertThat(List.of(mention.start(), mention.end(), mention.label()))
            .containsExactly(
                span.get("start").asInt(), span.get("end").asInt(), span.get("type").asText());
        // Ours sums a label's tags, so it is never below the probability of the best one.
        assertThat(mention.score()).isBetween(span.get("score").floatValue() - 1e-3f, 1f);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void textPastTheWindowIsReadToItsEnd(String sample) {
    String sentence = "Anna Kowalska works for Norda Bank in Paris. ";
    int repeats = 400;
    try (Recognizer ner = onCpu(sample)) {
      List<Mention> mentions = ner.recognize(sentence.repeat(repeats));
      assertThat(mentions.stream().map(mention -> mention.start() / sentence.length()).distinct())
          .hasSize(repeats);
      assertThat(mentions).allMatch(mention -> mention.parent().isEmpty());
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void oddTextIsReadWithoutFailing(String sample) {
    String name = " Anna Kowalska works for Norda Bank.";
    List<String> odd =
        List.of("\ud83d", "x".repeat(20_000), "\u0301".repeat(3000), "\n".repeat(500));
    try (Recognizer ner = onCpu(sample)) {
      for (String start : odd) {
        assertThat(ner.recognize(start + name + name))
            .anyMatch(mention -> mention.end() > start.length() + name.length());
      }
      assertThat(ner.recognizeWords(List.of("", " ", "\u200b"))).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "hf-bert | Tom ReedとLena | Tom Reed と Lena",
        "hf-bert | Annaはコーヒーと3Mです | Anna は コーヒー と 3M です",
        "hf-camembert | Anna, in Paris. | Anna in Paris",
        "hf-camembert | (Paris), l'Europe; the U.S. | ( Paris ) l ' Europe the U.S.",
        "hf-camembert | Jean-Pierre paid 1,000. | Jean-Pierre paid 1,000"
      })
  void tidiedSentenceHasAReadersWords(String sample, String text, String expected) {
    Sentence words =
        new TokenizerSplitter(tokenizer(sample)).sentence(text, 0, text.length()).orElseThrow();
    assertThat(
            IntStream.range(0, words.length())
                .mapToObj(i -> text.substring(words.starts()[i], words.ends()[i]))
                .filter(word -> !word.isEmpty()))
        .containsExactly(expected.split(" ", -1));
  }

  @Test
  void nameAfterKanaHasThePiecesThatItHasAlone() {
    TokenizerSplitter splitter = new TokenizerSplitter(tokenizer("hf-bert"));
    assertThat(splitter.sentence("AnnaとParis", 0, 10).orElseThrow().words())
        .isEqualTo(splitter.split(List.of("Anna", "と", "Paris")).orElseThrow().words());
  }

  @Test
  void fullStopIsPartOfAMentionOnlyWhenVerbatim() {
    String text = "Anna Kowalska works for Norda Bank in Paris.";
    try (Recognizer ner = onCpu("hf-camembert")) {
      assertThat(ner.recognize(text)).extracting(Mention::text).endsWith("Paris");
      assertThat(ner.recognize(text, Options.defaults().verbatim(true)))
          .extracting(Mention::text)
          .endsWith("Paris.");
    }
  }

  @Test
  void linesAreReadApartWhenAsked() {
    try (Recognizer ner = onCpu("hf-roberta")) {
      String line = "Anna Kowalska works for Norda Bank in Kraków.";
      List<String> once = ner.recognize(line).stream().map(m -> m.text() + m.score()).toList();
      Options lines = Options.defaults().sentences(SentenceSplitting.LINES);
      assertThat(
              ner.recognize(line + "\r\n\n" + line, lines).stream().map(m -> m.text() + m.score()))
          .containsExactlyElementsOf(Stream.concat(once.stream(), once.stream()).toList());
    }
  }

  /** Under the driver double, {@code auto} would take minutes over a long text. */
  private static Recognizer onCpu(String sample) {
    Backend cpu = LoadedNetwork.backends().contains(Backend.SIMD) ? Backend.SIMD : Backend.EJML;
    return Recognizer.builder(models.resolve(sample)).backend(cpu).build();
  }

  private static Tokenizer tokenizer(String sample) {
    return Imports.tokenizer(ModelFiles.in(Samples.file(sample)));
  }

  static void assertLogits(
      Matrix emissions, ClassifierTags tags, JsonNode sentence, double tolerance) {
    for (int piece = 0; piece < emissions.rows(); piece++) {
      JsonNode logits = sentence.get("logits").get(piece + 1);
      for (int row = 0; row < logits.size(); row++) {
        assertThat((double) emissions.get(piece, tags.place(row)))
            .as("piece %d of %s", piece, sentence.get("text"))
            .isCloseTo(logits.get(row).asDouble(), within(tolerance));
      }
    }
  }

  private static void assertLabels(Sentence words, List<String> tags, List<Mention> mentions) {
    for (int word = 0; word < tags.size(); word++) {
      int start = words.starts()[word];
      int end = words.ends()[word];
      if (start < end) {
        List<String> covering =
            mentions.stream()
                .filter(m -> m.start() <= start && end <= m.end())
                .map(Mention::label)
                .toList();
        String tag = tags.get(word);
        boolean sharesCharacter =
            (word > 0 && words.ends()[word - 1] > start)
                || (word + 1 < tags.size() && words.starts()[word + 1] < end);
        if (!sharesCharacter) {
          assertThat(covering).isEqualTo(tag.equals("O") ? List.of() : List.of(tag.substring(2)));
        }
      }
    }
  }

  /** The pipeline's grouping: neighbours of one type merge unless the later is {@code B-}. */
  private static List<String> spans(List<String> tags) {
    List<String> spans = new ArrayList<>();
    for (int start = 0, end; start < tags.size(); start = end) {
      end = start + 1;
      if (!tags.get(start).equals("O")) {
        String label = tags.get(start).substring(2);
        while (end < tags.size() && tags.get(end).equals("I-" + label)) {
          end++;
        }
        spans.add(start + "-" + end + " " + label);
      }
    }
    return spans;
  }
}

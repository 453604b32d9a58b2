package org.nestner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.testing.RandomModel;

class PipelineTest {
  private static final String TEXT = RandomModel.TEXTS.get(0);

  @TempDir Path folder;

  /** Finds each {@code LABEL:text} once, in order. */
  private record Listed(String name, List<String> parts) implements Source {
    Listed(String name, String... parts) {
      this(name, List.of(parts));
    }

    @Override
    public List<String> labels() {
      return parts.stream().map(part -> part.split(":", 2)[0]).toList();
    }

    @Override
    public List<Match> find(Text text) {
      int[] from = {0};
      return parts.stream()
          .map(part -> part.split(":", 2))
          .map(
              part -> {
                int start = text.original().indexOf(part[1], from[0]);
                from[0] = start + part[1].length();
                return new Match(start, from[0], part[0], 1);
              })
          .toList();
    }
  }

  private static List<Mention> run(String text, Options options, Source... sources) {
    Recognizer.Builder builder = Recognizer.builder().noModel();
    Stream.of(sources).forEach(builder::source);
    try (Recognizer ner = builder.build()) {
      return ner.recognize(text, options);
    }
  }

  private Recognizer.Builder withModel(String name) {
    return Recognizer.builder(RandomModel.small().writeTo(folder.resolve(name)))
        .backend(Backend.EJML);
  }

  @Test
  void mentionsOfSeveralSourcesCrossAndNestAndNameTheirSource() {
    List<Mention> all =
        run(
            "Anna Berger Bank AG",
            Options.defaults(),
            new Listed("people", "PERSON:Anna Berger"),
            new Listed("firms", "ORG:Berger Bank AG"),
            new Listed("forms", "PERSON:Anna Berger", "FORM:AG"));

    assertThat(all)
        .extracting(
            Mention::text, Mention::source, each -> each.parent().map(Mention::text).orElse(""))
        .containsExactly(
            tuple("Anna Berger", "people", ""),
            tuple("Berger Bank AG", "firms", ""),
            tuple("AG", "forms", "Berger Bank AG"));
  }

  @Test
  void severalModelsRunAndAMentionThatBothFindIsGivenOnce() {
    Path second = RandomModel.small().writeTo(folder.resolve("second"));
    try (Recognizer one = withModel("first").build();
        Recognizer two =
            Recognizer.builder(folder.resolve("first"))
                .model(second)
                .backend(Backend.EJML)
                .build()) {
      assertThat(two.recognize(TEXT))
          .isNotEmpty()
          .isEqualTo(one.recognize(TEXT))
          .allMatch(mention -> mention.source().equals("first"));
    }
  }

  @Test
  void labelsNarrowTheResultAndAnUnknownOneIsRefused() {
    Source outer = new Listed("a", "ORG:Bank of England");
    Source inner = new Listed("b", "GPE:England");

    assertThat(run("Bank of England", Options.defaults().labels(List.of("gpe")), outer, inner))
        .singleElement()
        .matches(mention -> mention.label().equals("GPE") && mention.parent().isEmpty());
    assertThatThrownBy(() -> run("England", Options.defaults().labels(List.of("LOC")), inner))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("\"LOC\"", "GPE");
  }

  @ParameterizedTest
  @CsvSource({"UTF_16, 5, 8", "CODE_POINTS, 4, 7", "UTF_8, 8, 12"})
  void offsetsCountTheUnitAskedFor(OffsetUnit unit, int start, int end) {
    assertThat(run("😀 é Zoë!", Options.defaults().offsets(unit), new Listed("a", "PERSON:Zoë")))
        .extracting(Mention::start, Mention::end, Mention::text)
        .containsExactly(tuple(start, end, "Zoë"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "Trump met us. Donald Trump left. Mr Trump's car | PERSON:Trump;PERSON:Donald"
            + " Trump;PERSON:Trump's | 1 1 1",
        "United States, the U.S., US | GPE:United States;GPE:U.S.;GPE:US | 1 1 1",
        "Bill Clinton and Hillary Clinton; Bill; Clinton | PER:Bill Clinton;PER:Hillary"
            + " Clinton;PER:Bill;PER:Clinton | 1 2 1 3",
        "Mr Smith and Mrs Smith; Mr. Smith | PERSON:Smith;PERSON:Smith;PERSON:Smith | 1 2 1",
        "Lindqvist, Annika; A. Lindqvist; annika | PERSON:Lindqvist, Annika;PERSON:A."
            + " Lindqvist;PERSON:annika | 1 1 1",
        "George W. Bush, George H. Bush | PERSON:George W. Bush;PERSON:George H. Bush | 1 2",
        "Al Gore Jr. and Al Gore Sr. | PERSON:Al Gore Jr.;PERSON:Al Gore Sr. | 1 2",
        "Bank of England; BoE; Acme Inc.; Acme | ORG:Bank of England;ORG:BoE;ORG:Acme Inc.;ORG:Acme"
            + " | 1 1 2 2",
        "interleukin 2 (IL-2), and IL-2 | protein:interleukin 2;protein:IL-2;protein:IL-2 | 1 1 1",
        "Washington in Washington | PERSON:Washington;GPE:Washington | 1 2",
        "$5 is 5% of $1.00 | N:$5;N:5%;N:$1.00 | 1 2 3"
      })
  void mentionsOfOneNameShareAnEntity(String text, String mentions, String entities) {
    assertThat(
            run(text, Options.defaults(), new Listed("a", mentions.split(";", -1))).stream()
                .map(mention -> Integer.toString(mention.entity()))
                .collect(Collectors.joining(" ")))
        .isEqualTo(entities);
  }

  @Test
  void resultPassesThroughAPlainObjectMapper() throws IOException {
    try (Recognizer ner = withModel("model").build()) {
      List<Mention> mentions = ner.recognize(TEXT, Options.defaults().alternatives(1));
      ObjectMapper mapper = new ObjectMapper();

      assertThat(mentions).anyMatch(mention -> mention.parent().isPresent());
      assertThat(
              mapper.readValue(
                  mapper.writeValueAsString(mentions), new TypeReference<List<Mention>>() {}))
          .isEqualTo(mentions);
      assertThat(mapper.valueToTree(mentions.get(0)).get("label").asText())
          .isEqualTo(mentions.get(0).label());
    }
  }

  @Test
  void runnersUpComeOnlyOnRequestAndShareTheProbabilityWithTheMention() {
    try (Recognizer ner = withModel("model").build()) {
      assertThat(ner.recognize(TEXT)).allMatch(mention -> mention.alternatives().isEmpty());
      assertThat(ner.recognize(TEXT, Options.defaults().alternatives(3)))
          .isNotEmpty()
          .allSatisfy(
              mention -> {
                assertThat(mention.alternatives()).hasSize(1);
                Mention.Alternative other = mention.alternatives().get(0);
                assertThat(other.label()).isNotEqualTo(mention.label());
                assertThat(other.probability()).isPositive().isLessThan(1.0001f - mention.score());
              });
    }
  }

  @Test
  void textInAScriptThatTheModelNeverSawIsRefused() throws IOException {
    Recognizer.Builder builder = withModel("model");
    Path config = folder.resolve("model/config.json");
    Files.writeString(
        config, Files.readString(config).replaceFirst("\\{", "{\"scripts\":[\"latin\"],"));

    try (Recognizer ner = builder.build()) {
      assertThat(ner.recognize(TEXT + " Москва")).isNotEmpty();
      assertThatThrownBy(() -> ner.recognizeAll(List.of(TEXT, "Анна Иванова живёт в Москве, IBM")))
          .isInstanceOfSatisfying(
              UnreadableInputException.class, refusal -> assertThat(refusal.index()).isOne())
          .hasMessageContainingAll("cyrillic", "latin");
    }
  }

  @Test
  void longTextIsReadInBlocksWithTheMentionsOfItsSentences() {
    String sentence = "The human gene of cells.\n";
    try (Recognizer ner = withModel("model").threads(2).build()) {
      List<String> once = ner.recognize(sentence).stream().map(Mention::text).toList();

      assertThat(ner.recognize(sentence.repeat(3000)).stream().map(Mention::text).toList())
          .isNotEmpty()
          .isEqualTo(Collections.nCopies(3000, once).stream().flatMap(List::stream).toList());
    }
  }
}

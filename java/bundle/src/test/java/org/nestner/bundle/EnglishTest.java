package org.nestner.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Backend;
import org.nestner.Mention;
import org.nestner.Recognizer;
import org.nestner.testing.NeedsSimd;
import org.nestner.testing.TestFiles;

/** The bundled English model. */
class EnglishTest {
  private static final String TEXT =
      "The Bank of England lent $5 million to the University of Chicago on Monday.";

  private static Recognizer ner;

  @BeforeAll
  static void open() {
    ner = Recognizer.builder("english").build();
  }

  @AfterAll
  static void close() {
    ner.close();
  }

  private static List<String> described(List<Mention> mentions) {
    return mentions.stream()
        .map(
            m ->
                m.label()
                    + " "
                    + m.text()
                    + m.parent().map(parent -> " in " + parent.text()).orElse(""))
        .toList();
  }

  @ParameterizedTest
  @EnumSource(names = {"EJML", "SIMD"})
  void findsPlacesInsideOrganisations(Backend backend) {
    assumeTrue(backend == Backend.EJML || NeedsSimd.problem().isEmpty(), "simd is unavailable");
    try (Recognizer own = Recognizer.builder("english").backend(backend).build()) {
      assertThat(described(own.recognize(TEXT)))
          .containsExactly(
              "ORG Bank of England",
              "GPE England in Bank of England",
              "MONEY $5 million",
              "ORG University of Chicago",
              "GPE Chicago in University of Chicago",
              "DATE Monday");
    }
  }

  @Test
  void hasTheLabelsOfOntoNotes() {
    assertThat(String.join(" ", ner.labels()))
        .isEqualTo(
            "CARDINAL DATE EVENT FAC GPE LANGUAGE LAW LOC MONEY NORP ORDINAL ORG PERCENT PERSON"
                + " PRODUCT QUANTITY TIME WORK_OF_ART");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Angela Merkel's office wrote to the United Nations in Geneva.",
        "ANGELA MERKEL'S OFFICE WROTE TO THE UNITED NATIONS IN GENEVA.",
        "angela merkel's office wrote to the united nations in geneva.",
        "Angela Merkel’s Office Wrote to the United Nations in Geneva"
      })
  void namesHaveNoArticleOrPossessiveInAnyCase(String text) {
    assertThat(described(ner.recognize(text)))
        .map(found -> found.toLowerCase(Locale.ROOT))
        .containsExactly("person angela merkel", "org united nations", "gpe geneva");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "😀👩\u200d👩\u200d👧 🇬🇧",
        "See https://example.org/a_b?q=1#top or ada@example.org.",
        "for (int i = 0; i < n; i++) { sum += a[i]; }",
        "東京タワーへ行った。 Привет, мир! مرحبا بالعالم"
      })
  void oddTextShiftsNoOffset(String odd) {
    String text = odd + "\n\n" + TEXT;
    List<Mention> found = ner.recognize(text);

    assertThat(found)
        .allSatisfy(m -> assertThat(m.text()).isEqualTo(text.substring(m.start(), m.end())));
    assertThat(described(found)).endsWith(described(ner.recognize(TEXT)).toArray(String[]::new));
  }

  @Test
  void isSmallAndCarriesItsCard() throws IOException {
    try (Stream<Path> files = Files.list(TestFiles.root().resolve("weights/english"));
        InputStream card =
            Recognizer.class.getResourceAsStream("/org/nestner/models/english/README.md")) {
      assertThat(files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum())
          .isBetween(1_000_000L, 25_000_000L);
      assertThat(card)
          .asString(UTF_8)
          .contains("model-labelled", "creativecommons.org/licenses/by-sa/4.0");
    }
  }
}

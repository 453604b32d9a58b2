package org.nestner.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.nestner.Backend;
import org.nestner.Mention;
import org.nestner.Recognizer;
import org.nestner.testing.NeedsSimd;

/** The bundled German model. */
class GermEvalTest {
  private static final String TEXT =
      "Angela Merkel besuchte die Universität Heidelberg. Der deutsche Autor lobte die"
          + " EU-Kommission.";

  @ParameterizedTest
  @EnumSource(names = {"EJML", "SIMD"})
  void findsAPlaceInsideAnOrganisation(Backend backend) {
    assumeTrue(backend == Backend.EJML || NeedsSimd.problem().isEmpty(), "simd is unavailable");
    try (Recognizer ner = Recognizer.builder("germeval").backend(backend).build()) {
      assertThat(ner.labels())
          .hasSize(12)
          .allMatch(label -> label.matches("(LOC|ORG|OTH|PER)(deriv|part)?"));
      assertThat(ner.recognize(TEXT))
          .extracting(
              Mention::text,
              Mention::label,
              mention -> mention.parent().map(Mention::text).orElse(""))
          .containsExactly(
              tuple("Angela Merkel", "PER", ""),
              tuple("Universität Heidelberg", "ORG", ""),
              tuple("Heidelberg", "LOC", "Universität Heidelberg"),
              tuple("deutsche", "LOCderiv", ""),
              tuple("EU-Kommission", "ORGpart", ""));
    }
  }

  @Test
  void findsTheSameNamesInCapitalsAndInLowerCase() {
    String sentence = "Angela Merkel besuchte die Universität Heidelberg.";
    try (Recognizer ner = Recognizer.builder("germeval").build()) {
      assertThat(ner.recognize(sentence.toLowerCase(Locale.ROOT)))
          .map(Mention::text)
          .containsExactly("angela merkel", "universität heidelberg", "heidelberg");
      assertThat(ner.recognize(sentence.toUpperCase(Locale.ROOT)))
          .map(Mention::text)
          .containsExactly("ANGELA MERKEL", "UNIVERSITÄT HEIDELBERG", "HEIDELBERG");
    }
  }

  @Test
  void carriesTheCorpusCredit() throws IOException {
    try (InputStream card =
        Recognizer.class.getResourceAsStream("/org/nestner/models/germeval/README.md")) {
      assertThat(card).asString(UTF_8).contains("Benikova", "creativecommons.org/licenses/by/4.0");
    }
  }
}

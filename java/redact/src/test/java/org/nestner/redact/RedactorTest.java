package org.nestner.redact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.nestner.redact.Redactors.DEFAULT;
import static org.nestner.redact.Redactors.PATTERNS;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.UnreadableInputException;

class RedactorTest {
  private static final String NOTE = "Ada Lovelace is on +44 20 7946 0958 until Monday.";

  @Test
  void findingsAreWhatARedactionReplaces() {
    Redaction redaction = DEFAULT.redact(NOTE);

    assertThat(redaction.text()).isEqualTo("PERSON is on PHONE until Monday.");
    assertThat(DEFAULT.find(NOTE).spans())
        .isEqualTo(redaction.replacements().stream().map(Replacement::span).toList())
        .extracting(span -> span.in(NOTE))
        .containsExactly("Ada Lovelace", "+44 20 7946 0958");
  }

  @Test
  void nameThatMayBeAPersonIsOneAndAWordBetweenNamesStays() {
    assertThat(
            DEFAULT
                .redact("😀 Ada Lovelace is on +44 20 7946 0958, 👩‍💻 or at ada@example.org.")
                .text())
        .startsWith("😀 PERSON is on PHONE");
    assertThat(DEFAULT.redact("Ada Lovelace of London wrote.").text())
        .isEqualTo("PERSON of GPE wrote.");
  }

  @Test
  void labelsNarrowAndWidenWhatIsHidden() {
    assertThat(DEFAULT.withLabels(List.of("phone", "DATE")).redact(NOTE).text())
        .isEqualTo("Ada Lovelace is on PHONE until DATE.");
  }

  @Test
  void labelThatIsUnknownOrMissingIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> DEFAULT.withLabels(List.of("PERSONS")))
        .withMessageContainingAll("PERSONS", "POSTCODE");
    assertThatIllegalArgumentException().isThrownBy(() -> DEFAULT.withLabels(List.of()));
  }

  @Test
  void allowListFreesAPhraseButNotAnItemAroundIt() {
    assertThat(
            DEFAULT
                .withAllowed(List.of("microsoft"))
                .redact("I work at Microsoft. Write to ann@microsoft.example.")
                .text())
        .isEqualTo("I work at Microsoft. Write to EMAIL.");
  }

  @Test
  void whatIsHiddenOnceIsHiddenEverywhere() {
    try (Redactor redactor = Redactors.knowing("Ines Carvalho|Tom Price").build()) {
      assertThat(
              redactor
                  .redact(
                      "Ines Carvalho and Tom Price; CARVALHO, inês, icarvalho84, /srv/ines_c/a."
                          + " Tell Price the price.")
                  .text())
          .isEqualTo(
              "PERSON and PERSON; PERSON, PERSON, PERSON, /srv/PERSON_c/a. Tell PERSON the price.");
    }
  }

  @Test
  void fieldNamesAreContextAndFieldsShareWhatIsHidden() {
    List<Field> row =
        List.of(
            new Field("notes", "stone was here, and Stone left"),
            new Field("customer.lastName", "Stone"),
            new Field("DOB", "1984-03-14"),
            new Field("created", "1984-03-15"),
            new Field("pin", "4417"),
            new Field("first_name", "N/A"),
            new Field("", ""));

    assertThat(PATTERNS.redactRecord(row))
        .extracting(Redaction::text)
        .containsExactly(
            "stone was here, and PERSON left",
            "PERSON",
            "BIRTH_DATE",
            "1984-03-15",
            "SECRET",
            "N/A",
            "");
  }

  @Test
  void nameOnAWrappedLineIsOnePerson() {
    String mail =
        "We sent the terms on the third of the month, and we heard today that Rosalind\n"
            + "Fenwick has agreed to them. Fenwick will sign.";

    assertThat(DEFAULT.withHiding(Hiding.NUMBERED).redact(mail).text())
        .endsWith("that PERSON_1 has agreed to them. PERSON_1 will sign.");
  }

  @Test
  void textsOfABatchShareNothing() {
    assertThat(PATTERNS.redactAll(List.of("surname: Stone", "Stone walls")))
        .extracting(Redaction::text)
        .containsExactly("surname: PERSON", "Stone walls");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Иван Петров", "田中太郎", "김", "محمد علي", "प्रिया शर्मा", "𝐉𝐨𝐡𝐧"})
  void otherScriptsAreHiddenWheneverNamesAre(String name) {
    for (Redactor redactor : List.of(DEFAULT, DEFAULT.withLabels(List.of("PERSON")), PATTERNS)) {
      assertThat(redactor.redact(name).text()).isEqualTo("OTHER_SCRIPT");
      assertThat(redactor.redact("Please forward it to " + name + " today.").text())
          .isEqualTo("Please forward it to OTHER_SCRIPT today.");
    }
  }

  @Test
  void otherScriptsThatAreKeptAreReported() {
    try (Redactor redactor = Redactor.builder().noDefaultModels().keepOtherScripts().build()) {
      Redaction redaction = redactor.redact("Иван: ivan@post.example");

      assertThat(redaction.text()).isEqualTo("Иван: EMAIL");
      assertThat(redaction.doubtful()).containsExactly(new Span(0, 4, "OTHER_SCRIPT", 0.5f));
    }
  }

  @Test
  void textThatAnAddedModelCannotReadFailsTheCallAndIsNamed() {
    try (Redactor redactor =
        Redactor.builder().noDefaultModels().model("germeval").keepOtherScripts().build()) {
      assertThatThrownBy(() -> redactor.redactAll(List.of("gut", "gut", "Иван Петров живёт здесь")))
          .isInstanceOfSatisfying(
              UnreadableInputException.class, e -> assertThat(e.index()).isEqualTo(2));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void germanModelBringsAddressesBirthDatesAndTaxNumbers(boolean alone) {
    Redactor.Builder builder = Redactor.builder().threads(1);
    String letter =
        "Die Rechnung geht an Jürgen Schäfer, geboren am 3. März 1985, wohnhaft in der"
            + " Lindenstraße 8a, 50674 Köln. Seine Steuer-ID ist 65 929 970 489.";

    try (Redactor redactor =
        (alone ? builder.noDefaultModels().model("germeval") : builder).build()) {
      assertThat(redactor.redact(letter).text())
          .doesNotContain(
              "Jürgen", "Schäfer", "März", "1985", "Linden", "8a", "50674", "Köln", "929")
          .startsWith("Die Rechnung geht an PERSON, geboren am BIRTH_DATE")
          .contains(alone ? "Seine Steuer-ID ist ID." : "ist ID.");
    }
  }

  @Test
  void germanSentenceKeepsItsOrdinaryWordsBesideAnEnglishOne() {
    String text = "Der Antrag wurde von Frau Wiesner nicht geprüft.\nPlease ask Mr Price about it.";

    assertThat(DEFAULT.redact(text).text())
        .startsWith("Der Antrag wurde von ")
        .contains("PERSON nicht geprüft.\nPlease ask ")
        .doesNotContain("Wiesner", "Price");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0461 / 318 27 40", "030 - 5523981", "+49 (0) 461 / 3182740"})
  void areaCodeThatIsSetOffIsHiddenWithItsNumber(String number) {
    assertThat(DEFAULT.redact("Sie erreichen mich unter " + number + ".").text())
        .matches("Sie erreichen mich unter [A-Z]+\\.");
  }

  @Test
  void germanStreetIsHiddenFromItsPreposition() {
    assertThat(DEFAULT.redact("Am Alten Markt 14\n24937 Flensburg").text())
        .isEqualTo("ADDRESS\nPOSTCODE GPE");
  }

  @Test
  void threadsGetTheResultsThatOneWould() {
    List<String> texts =
        IntStream.range(0, 60).mapToObj(i -> NOTE + " Ask Greta in flat " + i + ".").toList();

    assertThat(texts.parallelStream().map(DEFAULT::redact).toList())
        .isEqualTo(DEFAULT.redactAll(texts));
  }

  @Test
  void closedRedactorGivesNothing() {
    Redactor redactor = Redactor.builder().noDefaultModels().build();
    redactor.close();

    assertThatIllegalStateException().isThrownBy(() -> redactor.redact(NOTE));
  }
}

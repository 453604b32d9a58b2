package org.nestner.redact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HidingTest {
  private static final String PEOPLE = "(Ada|Bob|Mr|Mrs) (Lovelace|Quill)";
  private static final Redactor PLAIN = Redactors.knowing(PEOPLE).build();
  private static final Redactor KEYED = Redactors.knowing(PEOPLE).key(Redactors.KEY).build();

  @Test
  void maskKeepsTheLayout() {
    assertThat(PLAIN.withHiding(Hiding.MASK).redact("Hi Ada Quill!").text())
        .isEqualTo("Hi *** *****!");
  }

  @Test
  void onePersonHasOneNumberAndTwoPeopleTwo() {
    Redactor numbered = PLAIN.withHiding(Hiding.NUMBERED);

    assertThat(numbered.redact("Ada met Bob Quill. Ada Lovelace left, and QUILL too.").text())
        .isEqualTo("PERSON_1 met PERSON_2. PERSON_1 left, and PERSON_2 too.");
    assertThat(numbered.redact("Ada Quill, Bob Quill and a Quill").text())
        .isEqualTo("PERSON_1, PERSON_2 and a PERSON_3");
    assertThat(numbered.redact("Mr Quill and Mrs Quill").text()).isEqualTo("PERSON_1 and PERSON_2");
  }

  @Test
  void numberIsOneItemHoweverItIsGrouped() {
    assertThat(
            PLAIN
                .withHiding(Hiding.NUMBERED)
                .redact("4111 1111 1111 1111, 4111111111111111")
                .text())
        .isEqualTo("CARD_1, CARD_1");
  }

  /** Users join data on these across releases. */
  @Test
  void keyGivesTheSameHashesAndSurrogatesForEver() {
    String text = "Ada Lovelace (ada@acme.example, +44 20 7946 0958) is Lovelace.";

    assertThat(KEYED.redact(text).text())
        .isEqualTo(
            "PERSON_f01e680d2bf3061e (EMAIL_ebf323f732e166ea, PHONE_dd4ca21e75ef55b2) is"
                + " PERSON_f01e680d2bf3061e.");
    assertThat(KEYED.withHiding(Hiding.SURROGATE).redact(text).text())
        .isEqualTo(
            "Yasmin Ulmore-Chadham (thandi.cranbury-ellercroft31@example.com, +46 13 9450 4249) is"
                + " Ulmore-Chadham.");
  }

  @Test
  void anotherKeyGivesAnotherHash() {
    try (Redactor other = Redactors.knowing(PEOPLE).key(new byte[16]).build()) {
      assertThat(other.redact("Ada Quill").text())
          .matches("PERSON_[0-9a-f]{16}")
          .isNotEqualTo(KEYED.redact("Ada Quill").text());
    }
  }

  @Test
  void hashWithoutAGoodKeyAndMaskWithAMappingAreRefused() {
    assertThatIllegalArgumentException().isThrownBy(() -> PLAIN.withHiding(Hiding.HASH));
    assertThatIllegalArgumentException().isThrownBy(() -> Redactor.builder().key(new byte[15]));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PLAIN.withHiding(Hiding.MASK).redact("Ada Quill", new Mapping()));
  }

  @ParameterizedTest
  @EnumSource(names = {"NUMBERED", "HASH", "SURROGATE"})
  void threadsThatShareAMappingNeverShareAPseudonym(Hiding hiding) {
    Redactor redactor = KEYED.withHiding(hiding);
    Mapping mapping = new Mapping();
    List<String> texts =
        IntStream.range(0, 500).mapToObj(i -> "u" + i / 2 + "@acme.example").toList();

    List<String> redacted =
        texts.parallelStream().map(text -> redactor.redact(text, mapping).text()).toList();

    assertThat(redacted.stream().distinct()).hasSize(250);
    assertThat(redacted.stream().map(mapping::restore)).containsExactlyElementsOf(texts);
  }
}

package org.nestner.redact;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;

class RestoreProperties {
  private static final Redactor KEYED =
      Redactors.knowing("(Ada|Bob|Zoë) (Lovelace|Quill)").key(Redactors.KEY).build();

  @Provide
  Arbitrary<String> texts() {
    Arbitrary<String> parts =
        Arbitraries.of(
            """
            Ada Lovelace|Bob Quill|Zo&euml; Quill|Zo=C3=AB Lovelace|lovelace|QUILL|Ada|a@b.example\
            |4111 1111 1111 1111|(415) 555-0132|10.0.0.1|::1|password=|27 Alder Row|dob 1/2/80|田中|Иван\
            |PERSON_1|PERSON_1b|PERSON_2|LITERAL_1|EMAIL_1|PERSON_|IP_|1|b|_|<b>|</b>|\\n|&amp;|%20|😀\
            """
                .split("\\|"));
    Arbitrary<String> gaps = Arbitraries.of("", " ", " ", ", ", "\n", "\r\n", "\u200B", "\u0301");
    return Arbitraries.oneOf(parts, parts, gaps, gaps, Arbitraries.strings().ofMaxLength(2))
        .list()
        .ofMaxSize(16)
        .map(list -> String.join("", list));
  }

  @Provide
  Arbitrary<List<String>> conversations() {
    return texts().list().ofMinSize(1);
  }

  @Provide
  Arbitrary<Hiding> hidings() {
    return Arbitraries.of(Hiding.NUMBERED, Hiding.HASH, Hiding.SURROGATE);
  }

  @Property(tries = 1500, seed = "26")
  void everyTurnIsRestoredExactlyEvenThroughAFile(
      @ForAll("conversations") @Size(max = 4) List<String> turns,
      @ForAll("hidings") Hiding hiding) {
    Mapping mapping = new Mapping();

    List<Redaction> redacted = KEYED.withHiding(hiding).redactAll(turns, mapping);

    Mapping read = Mapping.fromJson(mapping.toJson());
    assertThat(redacted.stream().map(each -> read.restore(each.text())))
        .as("%s", redacted)
        .containsExactlyElementsOf(turns);
  }

  @Property(tries = 150, seed = "26")
  void textIsRestoredExactlyWhateverTheModelsFind(@ForAll("texts") String text) {
    Mapping mapping = new Mapping();

    assertThat(mapping.restore(Redactors.DEFAULT.redact(text, mapping).text())).isEqualTo(text);
  }

  @Property(tries = 200, seed = "26")
  void streamIsRestoredTheSameWhereverItIsCut(
      @ForAll("texts") String prompt,
      @ForAll("texts") String more,
      @ForAll("hidings") Hiding hiding) {
    Mapping mapping = new Mapping();
    String reply = KEYED.withHiding(hiding).redact(prompt, mapping).text() + more;
    String whole = mapping.restore(reply);
    Restorer restorer = mapping.restorer();

    StringBuilder byCharacter = new StringBuilder();
    reply.chars().forEach(c -> byCharacter.append(restorer.next(String.valueOf((char) c))));
    assertThat(byCharacter + restorer.finish()).isEqualTo(whole);
    for (int cut = 0; cut <= reply.length(); cut++) {
      String first = restorer.next(reply.substring(0, cut));
      assertThat(first + restorer.next(reply.substring(cut)) + restorer.finish()).isEqualTo(whole);
    }
  }
}

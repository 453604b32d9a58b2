package org.nestner.redact;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.corpus.Rules;

/** Ordinary inputs that a name finder alone leaves readable. */
class KnownLeaksTest {
  private static final Path CASES = Path.of("src/test/resources/cases");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "escaped-newline",
        "name-in-email",
        "pseudonym-collision",
        "regex-accents",
        "repeated-name",
        "street-address"
      })
  void caseIsRight(String name) throws IOException {
    JsonNode json = new ObjectMapper().readTree(CASES.resolve(name + ".json").toFile());
    List<String> args = strings(json.get("args"));
    Redactor.Builder builder = Redactor.builder().threads(1);
    if (args.contains("--rules")) {
      builder.source(Rules.read(CASES.resolve(args.get(args.indexOf("--rules") + 1))));
    }
    if (args.contains("--labels")) {
      builder.labels(List.of(args.get(args.indexOf("--labels") + 1)));
    }
    builder.hiding(args.contains("--pseudonyms") ? Hiding.NUMBERED : Hiding.PLACEHOLDER);

    try (Redactor redactor = builder.build()) {
      assertThat(redactor.redact(json.get("stdin").asText()).text())
          .contains(strings(json.get("must_contain")))
          .doesNotContain(strings(json.get("must_not_contain")));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          app.jsonl | thaddeus wrenfield fernmail 192 144 4012888888881881 ines carvalho 500013 kwame boateng 5550143 | 2025-03-04T09:12:44Z;"level":"INFO";payment failed;}\\n;retry 2
          chat.txt | marchetti tanvir hossain brigid halloran 3782 10005 quarry lane leeds ls6 2ab 07700 900123 mei rohan grace db8 7334 dubois | [09:01];morning;last week;got declined
          export.csv | leopold szymanski danuta aiko tanabe chidi nwosu 555 410 birchwood evanston 60201 77 harbor view 98101 1902 pecan 77002 | id,name,email,phone,address,notes;Called twice.
          mail.eml | lindqvist annika norrhavn gideon abernathy seun adebayo 198 fenwick rosalind 3704 kastanienallee 47 10435 174 88 wexford 300 02110 617 | Tue, 4 Mar 2025 09:12:44 +0100;last day;Thanks for the call
          tickets.txt | priyanka raghunathan 4111 west 5698 900461 larkspur rg4 7qt tobias okonkwo hale dwayne kowalczyk 203 415 0132 078 1120 2281 alder creek 4b tacoma 98402 1984 hope xiaowen zhu marisol etxeberria 4444 0178 | #48213;Refund not received;is the account holder
          """)
  void fileKeepsItsOrdinaryWordsAndLosesItsPersonalData(String file, String personal, String kept)
      throws IOException {
    String text = Files.readString(CASES.resolve(file));

    String redacted = Redactors.DEFAULT.redact(text).text();

    assertThat(text.toLowerCase(Locale.ROOT)).contains(personal.split(" "));
    assertThat(redacted).doesNotContainIgnoringCase(personal.split(" ")).contains(kept.split(";"));
    assertThat(redacted.lines()).hasSameSizeAs(text.lines().toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Signed by Se&aacute;n O&#39;Malley today.  | Signed by PERSON today.
          Ask <b>Rosalind</b> Fenwick about it.      | Ask <b>PERSON</b> PERSON about it.
          Please call Jos=C3=A9 M=C3=BCller back.    | Please call PERSON back.
          cannot read /home/gwen.tarrant/app.log     | cannot read /home/USERNAME/app.log
          login ok user=jane.doe status=200          | login ok user=USERNAME status=200
          Order 1234567890123456 has shipped.        | Order 1234567890123456 has shipped.
          Ask Mar\u200Bgaret Okafor.                 | Ask PERSON.
          """)
  void disguisedTextIsRead(String text, String redacted) {
    assertThat(Redactors.DEFAULT.redact(text).text()).isEqualTo(redacted);
  }

  @Test
  void nameInAFileNameIsHidden() {
    assertThat(Redactors.DEFAULT.redact("Attached: Miriam_Okafor_payslip.pdf").text())
        .doesNotContain("Miriam", "Okafor")
        .endsWith(".pdf");
  }

  @Test
  void peopleInAMailKeepTheirNumbers() throws IOException {
    Redaction mail =
        Redactors.DEFAULT
            .withHiding(Hiding.NUMBERED)
            .redact(Files.readString(CASES.resolve("mail.eml")));

    // The four are in the headers and the first line. Nothing links "Seun" to Oluwaseun.
    assertThat(mail.text())
        .contains("From: \"PERSON_1\"", "To: PERSON_2", "Cc: PERSON_3", "Severance for PERSON_4")
        .contains("PERSON_4 has agreed", "PERSON_4's last day", "PERSON_4 asked", "PERSON_2 wrote")
        .contains("> PERSON_1, can you confirm PERSON_4's number")
        .doesNotContain("PERSON_6");
  }

  private static List<String> strings(JsonNode array) {
    List<String> strings = new ArrayList<>();
    array.forEach(each -> strings.add(each.asText()));
    return strings;
  }
}

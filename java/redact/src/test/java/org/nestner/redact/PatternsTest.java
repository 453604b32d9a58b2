package org.nestner.redact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nestner.redact.Redactors.PATTERNS;

import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.validator.routines.checkdigit.CheckDigitException;
import org.apache.commons.validator.routines.checkdigit.IBANCheckDigit;
import org.apache.commons.validator.routines.checkdigit.LuhnCheckDigit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is hidden with no model. */
class PatternsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Write to josé.o'neil+x@correo.example.es.   | Write to EMAIL.
          mailto:ann%40acme.example now               | mailto:EMAIL now
          See https://acme.example/u/ann?id=7, please | See URL, please
          See www.acme.example.                       | See URL.
          thanks @ann_lee!                            | thanks @USERNAME!
          Ring +44 20 7946 0958.                      | Ring PHONE.
          Ring (415) 555-0132.                        | Ring PHONE.
          Ring ０７７００ ９００１２３.                 | Ring ID.
          My direct line is 020 7946 0381.            | My direct line is PHONE.
          Ring any time 0161 496 0733                 | Ring any time ID
          Send the balance to 3308417752.             | Send the balance to ID.
          My card is 4111 1111 1111 1112.             | My card is CARD.
          Paid by 4111-1111-1111-1111 today           | Paid by CARD today
          Pay gb82 west 1234 5698 7654 32 now         | Pay IBAN now
          sort code 20-11-62                          | sort code ID
          It is 078-05-1120.                          | It is SSN.
          passport no. X1234567                       | passport no. ID
          from 203.0.113.57:8080                      | from IP_ADDRESS:8080
          from [2001:db8::7]:443                      | from [IP_ADDRESS]:443
          on 3c:22:fb:9a:41:0e                        | on MAC_ADDRESS
          DOB: March 14, 1984                         | DOB: BIRTH_DATE
          born in Leeds on 3 May 1970                 | born in Leeds on BIRTH_DATE
          password=hunter2 retries=3                  | password=SECRET retries=3
          {"api_key": "a b c", "n": 1}                | {"api_key": "SECRET", "n": 1}
          use sk_live_4eC39HqLyjWDarjtT1zdp7dc here   | use SECRET here
          To: =?UTF-8?B?Sm9zw6k=?=                    | To: =?UTF-8?B?SECRET?=
          <surname>Stone</surname>                    | <surname>PERSON</surname>
          C:\\Users\\tom\\notes.txt                   | C:\\Users\\USERNAME\\notes.txt
          at 27 Alder Row, Tacoma 98402 today         | at ADDRESS, GPE POSTCODE today
          in der Berliner Allee 3, 50674 Köln         | in der ADDRESS, POSTCODE GPE
          wohnt Am Hang 2a, 83022 Rosenheim           | wohnt ADDRESS, POSTCODE GPE
          Lindenstr. 8 ist leer                       | ADDRESS ist leer
          wurde am 3. März 1985 in Ulm geboren        | wurde am BIRTH_DATE in Ulm geboren
          Steuernummer 21/815/08150                   | Steuernummer ID
          JOHN_84 has ID_4471902286                   | JOHN_84 has ID_ID
          """)
  void itemIsHidden(String text, String redacted) {
    assertThat(PATTERNS.redact(text).text()).isEqualTo(redacted);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2025-03-04T09:12:44.123Z took 1204 ms",
        "Tue, 4 Mar 2025 09:12:44 +0100",
        "It costs $1,250,000.50, or 12% more.",
        "Invoice 7730021945 is due on 03/14/2025.",
        "timestamp=1741079564123 version 4.12.0",
        "The password must be changed. Password: must have eight letters",
        "at org.acme.Main.run(Main.java:42) with react@18.2.0",
        "Sie erreichte Platz 3 im Jahr 2019.",
        "PERSON_1 wrote to EMAIL_2 and PERSON_3f9a1c07d2b45e68."
      })
  void harmlessTextStays(String text) {
    assertThat(PATTERNS.redact(text).text()).isEqualTo(text);
  }

  @Test
  void softLineBreakHidesNoAddressButPaddingJoinsNoLines() {
    String line = "word ".repeat(13);

    assertThat(PATTERNS.redact(line + "ann.l=\r\nee@acme.example").text())
        .isEqualTo(line + "EMAIL");
    assertThat(PATTERNS.redact(line + "key pw=YQ==\nnext").text())
        .isEqualTo(line + "key pw=SECRET\nnext");
  }

  @Property(tries = 400, seed = "26")
  void everyValidCardIbanAndAddressIsHiddenInAnyContext(@ForAll long seed)
      throws CheckDigitException {
    Random random = new Random(seed);
    String start = pick(random, "4", "51", "37", "6011") + digits(random, 15);
    start = start.substring(0, 12 + random.nextInt(4));
    String card = start + LuhnCheckDigit.LUHN_CHECK_DIGIT.calculate(start);
    String account = digits(random, 18);
    String iban = "DE" + IBANCheckDigit.IBAN_CHECK_DIGIT.calculate("DE00" + account) + account;
    String v4 = random.ints(4, 0, 256).mapToObj(String::valueOf).collect(Collectors.joining("."));
    String v6 = HexFormat.of().toHexDigits(random.nextLong()).replaceAll("....", "$0:") + ":1";
    String mail =
        pick(random, "a", "Ann.Lee", "o'b-c", "zoë", "7")
            + pick(random, "@b.co", "@x-y.example.org");
    String gap = pick(random, "", " ", "-");
    String before =
        pick(random, "", "order ", "total: ", "x=", "(", "\"", "version ", "12, ", "\\n");
    String after = pick(random, "", ".", ", ok", ")", "\"", " is mine", "\n3 more");

    for (String item :
        List.of(inGroups(card, gap), inGroups(iban, gap.replace("-", "")), v4, v6, mail)) {
      assertThat(PATTERNS.redact(before + item + after).text())
          .as(item)
          .matches("(?s)\\Q" + before + "\\E(CARD|IBAN|IP_ADDRESS|EMAIL)\\Q" + after + "\\E");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"1", "1 ", "a.", "a@", "1-", ":", "=", "\\", "A-", "&#", "password=", "a1:", "é"})
  void longRepetitionOverflowsNoStack(String unit) {
    String text = unit.repeat(30_000 / unit.length()) + "\nann@acme.example";

    assertThat(PATTERNS.redact(text).text()).endsWith("EMAIL");
  }

  private static String inGroups(String number, String gap) {
    return number.replaceAll("....(?=.)", "$0" + gap);
  }

  private static String digits(Random random, int count) {
    return random.ints(count, 0, 10).mapToObj(String::valueOf).collect(Collectors.joining());
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}

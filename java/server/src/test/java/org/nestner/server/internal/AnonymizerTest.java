package org.nestner.server.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nestner.server.internal.Client.parse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected texts, hashes and ciphertext are those of presidio-anonymizer 2.2.366. */
class AnonymizerTest {
  private static final String SECRET = "0123456789abcdef";

  private final Client client = Client.shared();

  /** A span is written as TYPE start end score. */
  private Client.Answer anonymize(String text, String operators, String... spans) {
    ObjectNode request = Client.JSON.createObjectNode().put("text", text);
    request.set("anonymizers", parse(operators));
    ArrayNode results = request.putArray("analyzer_results");
    for (String span : spans) {
      String json =
          "{'entity_type': '%s', 'start': %s, 'end': %s, 'score': %s, 'analysis_explanation':"
              + " null}";
      results.add(parse(json.formatted((Object[]) span.split(" ", -1))));
    }
    return client.post("/anonymize", request);
  }

  private Client.Answer decrypt(String text, JsonNode items, String key) {
    JsonNode operators = parse("{'DEFAULT': {'type': 'decrypt', 'key': '" + key + "'}}");
    return client.post(
        "/deanonymize",
        Map.of("text", text, "anonymizer_results", items, "deanonymizers", operators));
  }

  @Test
  void itemsStandAtCodePointsOfTheNewTextAndTheLastComesFirst() {
    String operators = "{'B': {'type': 'replace', 'new_value': '🙈'}}";

    assertThat(anonymize("😀 Ann and Bo.", operators, "A 2 5 0.5", "B 10 12 1").json())
        .isEqualTo(
            parse(
                """
                {'text': '😀 <A> and 🙈.', 'items': [
                  {'start': 10, 'end': 11, 'entity_type': 'B', 'text': '🙈', 'operator': 'replace', 'score': 1.0},
                  {'start': 2, 'end': 5, 'entity_type': 'A', 'text': '<A>', 'operator': 'replace', 'score': 0.5}]}
                """));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          A 0 8 0.1, B 3 5 0.9            | <A> jk
          A 0 2 0.9, B 0 2 0.1            | <A> de gh jk
          A 0 2 0.5, B 0 2 0.5            | <B> de gh jk
          A 0 5 0.5, A 3 8 0.5            | <A> jk
          A 0 5 0.5, B 3 8 0.9            | <A><B> jk
          A 3 5 0.5, A 0 2 0.5, B 6 8 0.5 | <A> <B> jk
          A 0 1 0.5, A 1 2 0.5            | <A><A> de gh jk
          """)
  void overlapsAreSettledAsPresidioDoes(String spans, String expected) {
    assertThat(anonymize("ab de gh jk", "null", spans.split(", ", -1)).json().path("text").asText())
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'type': 'redact' | 😀!
          'type': 'keep', 'key': null | Zoë😀!
          'type': 'replace', 'new_value': '' | <A>😀!
          'type': 'mask', 'masking_char': '🙈', 'chars_to_mask': 2, 'from_end': true | Z🙈🙈😀!
          'type': 'mask', 'masking_char': '*', 'chars_to_mask': 9, 'from_end': false | ***😀!
          'type': 'hash', 'salt': '0123456789abcdef' | 9703a73a8d3920f8d44fb967d22a46e39d6f6f239f59372cf8f0182093f6bee2😀!
          """)
  void operatorsChangeTheSpan(String operator, String expected) {
    assertThat(
            anonymize("Zoë😀!", "{'DEFAULT': {" + operator + "}}", "A 0 3 1")
                .json()
                .path("text")
                .asText())
        .isEqualTo(expected);
  }

  @Test
  void hashWithoutASaltCannotBeLookedUp() {
    JsonNode items =
        anonymize(
                "Ann, Ann", "{'A': {'type': 'hash', 'hash_type': 'sha512'}}", "A 0 3 1", "A 5 8 1")
            .json()
            .path("items");

    assertThat(items.findValuesAsText("text"))
        .hasSize(2)
        .doesNotHaveDuplicates()
        .allMatch(hash -> hash.length() == 128);
  }

  @Test
  void decryptsWhatItAndPresidioEncrypted() {
    JsonNode sealed =
        anonymize(
                "😀 Zoë, Bo",
                "{'DEFAULT': {'type': 'encrypt', 'key': '" + SECRET + "'}}",
                "A 2 5 1",
                "A 7 9 1")
            .json();
    String presidios = "Owtil0fKMck2hLO9BNVef1iDSEn5LkiN2yTr1Y5IPTw=";
    JsonNode whole = parse("[{'entity_type': 'A', 'start': 0, 'end': 44}]");

    assertThat(sealed.path("text").asText()).matches("😀 [\\w-]{43}=, [\\w-]{43}=");
    assertThat(
            decrypt(sealed.path("text").asText(), sealed.path("items"), SECRET)
                .json()
                .path("text")
                .asText())
        .isEqualTo("😀 Zoë, Bo");
    assertThat(decrypt(presidios, whole, SECRET).json().path("text").asText())
        .isEqualTo("Zoë 😀 Ng");
    decrypt(presidios, whole, "fedcba9876543210").isRefused(422, "cannot be decrypted");
  }

  @Test
  void listOfTextsTakesAListOfResultsEach() {
    String results = "[[], [{'entity_type': 'A', 'start': 0, 'end': 1, 'score': 1}]]";

    assertThat(
            client
                .post("/anonymize", "{'text': ['a', 'b'], 'analyzer_results': " + results + "}")
                .json())
        .map(result -> result.path("text").asText())
        .containsExactly("a", "<A>");
    client
        .post("/anonymize", "{'text': ['a'], 'analyzer_results': " + results + "}")
        .isRefused(422, "one list for each text");
  }

  @Test
  void whatCannotBeHonouredIsRefused() {
    client.post("/anonymize", "{}").isRefused(400, "Invalid request json");
    client.post("/anonymize", "{'text': 'a'}").isRefused(422, "must contain analyzer results");
    anonymize("😀", "null", "A 0 2 1").isRefused(422, "text length is only 1");
    anonymize("a", "{'A': {'type': 'custom'}}").isRefused(400, "Custom type");
    anonymize("a", "{'A': {'type': 'decrypt'}}").isRefused(422, "anonymizers.A.type must be");
    anonymize("a", "{'A': {'type': 'hash', 'hash_type': 'md5'}}").isRefused(422, "sha256");
    anonymize("a", "{'A': {'type': 'hash', 'salt': 'short'}}").isRefused(422, "16 bytes");
    anonymize("a", "{'A': {'type': 'encrypt', 'key': 'short'}}").isRefused(422, "128, 192 or 256");
    anonymize("a", "{'A': {'type': 'mask', 'masking_char': '*'}}").isRefused(422, "chars_to_mask");
    anonymize("a", "{'A': {'type': 'redact', 'new_value': 'b'}}").isRefused(422, "new_value");
  }
}

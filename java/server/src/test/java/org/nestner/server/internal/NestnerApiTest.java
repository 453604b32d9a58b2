package org.nestner.server.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.nestner.server.internal.Client.parse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NestnerApiTest {
  private static final String TEXT = "😀 Ada Lovelace joined the Bank of England.";

  private final Client client = Client.shared();

  @Test
  void mentionsNestAndNameTheirParents() {
    JsonNode found = client.post("/v1/recognize", Map.of("text", TEXT)).json().path("entities");

    assertThat(found.findValuesAsText("text"))
        .containsExactly("Ada Lovelace", "Bank of England", "England");
    assertThat(found.findValuesAsText("parent")).containsExactly("null", "null", "1");
  }

  @ParameterizedTest
  @CsvSource({"code-points, 2", "utf-16, 3", "UTF_8, 5", ", 2"})
  void offsetsCountTheUnitAskedFor(String unit, int start) {
    JsonNode request = Client.JSON.createObjectNode().put("text", TEXT).put("offsets", unit);

    assertThat(client.post("/v1/recognize", request).json().at("/entities/0/start").asInt())
        .isEqualTo(start);
    assertThat(client.post("/v1/redact", request).json().at("/replacements/0/start").asInt())
        .isEqualTo(start);
  }

  @Test
  void manyTextsGiveAResultEach() {
    JsonNode found =
        client
            .post("/v1/recognize", Map.of("texts", List.of("", TEXT), "labels", List.of("gpe")))
            .json();

    assertThat(found.at("/results/0/entities")).isEqualTo(parse("[]"));
    assertThat(found.at("/results/1").findValuesAsText("text")).containsExactly("England");
  }

  @Test
  void mappingCarriesPseudonymsThroughAConversationAndBack() {
    JsonNode first =
        client.post("/v1/redact", "{'text': 'Mail ann@example.org.', 'mapping': {}}").json();
    List<String> texts = List.of("Mail bo@example.org.", "Mail ann@example.org.");
    JsonNode second =
        client.post("/v1/redact", Map.of("texts", texts, "mapping", first.get("mapping"))).json();
    Map<String, Object> answer =
        Map.of("text", "EMAIL_2, EMAIL_1", "mapping", second.get("mapping"));

    assertThat(second.path("results"))
        .extracting(result -> result.path("text").asText())
        .containsExactly("Mail EMAIL_2.", "Mail EMAIL_1.");
    assertThat(client.post("/v1/restore", answer).json())
        .isEqualTo(parse("{'text': 'bo@example.org, ann@example.org'}"));
  }

  @Test
  void redactionTakesLabelsAnAllowListAndAWayOfHiding() {
    String request =
        "{'text': 'Ada Lovelace: a@example.org, b@example.org \\ud83d', 'labels': ['email'],"
            + " 'allow': ['b@example.org'], 'hiding': 'mask'}";

    assertThat(client.post("/v1/redact", request).json().path("text").asText())
        .isEqualTo("Ada Lovelace: *************, b@example.org \ud83d");
  }

  @Test
  void huggingFaceGetsOutermostGroups() {
    JsonNode groups = client.post("/", Map.of("inputs", TEXT)).json();
    JsonNode lists =
        client
            .post(
                "/",
                Map.of(
                    "inputs",
                    List.of(TEXT),
                    "parameters",
                    Map.of("ignore_labels", List.of("O", "ORG"))))
            .json();

    assertThat(groups.findValuesAsText("entity_group")).containsExactly("PERSON", "ORG");
    assertThat(groups.findValuesAsText("start")).containsExactly("2", "26");
    assertThat(lists.path(0).findValuesAsText("word")).containsExactly("Ada Lovelace", "England");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /v1/recognize | {} | Give either text
          /v1/recognize | {'text': 'a', 'texts': ['b']} | Give either text
          /v1/recognize | {'text': 1} | text must be a string
          /v1/recognize | {'texts': ['a', null]} | texts must be a list of strings
          /v1/recognize | {'text': 'a', 'labels': ['PERSONS']} | PERSONS
          /v1/recognize | {'text': 'a', 'min_score': 2} | from 0 to 1
          /v1/recognize | {'text': 'a', 'offsets': 'bytes'} | code-points, utf-16, utf-8
          /v1/recognize | {'text': 'a', 'file': 'a.txt'} | file is not supported
          /v1/redact | {'text': 'a', 'labels': []} | nothing would be hidden
          /v1/redact | {'text': 'a', 'hiding': 'hash'} | needs a key
          /v1/redact | {'text': 'a', 'mapping': {'PERSON_1': 'Ann'}} | not a mapping
          /v1/restore | {'text': 'a', 'mapping': {}} | the one that /v1/redact gave
          / | {'inputs': 'a', 'parameters': {'stride': 5}} | parameters.stride is not supported
          / | {'inputs': 'a', 'parameters': {'aggregation_strategy': 'none'}} | single tokens
          / | {'inputs': 'a', 'parameters': {'ignore_labels': []}} | includes "O"
          """)
  void whatCannotBeHonouredIsRefused(String path, String body, String message) {
    client.post(path, body).isRefused(422, message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "Ann", "[]", "{\"text\": \"a\", \"text\": \"b\"}", "{} {}"})
  void bodyMustBeOneJsonObject(String body) {
    client.send("/v1/redact", body.getBytes(UTF_8)).isRefused(400, "JSON");
  }

  @Test
  void wrongPathOrMethodIsExplained() {
    client.get("/v2/redact").isRefused(404, "/openapi.json");
    client.get("/v1/redact").isRefused(405, "POST");
  }

  @Test
  void tooManyTextsAndAHugeReplyAreRefused() {
    JsonNode mapping =
        client
            .post("/v1/redact", "{'text': 'ann@example.org', 'mapping': {}}")
            .json()
            .get("mapping");
    ((ObjectNode) mapping.at("/entries/0")).put("original", "a".repeat(50_000));

    client
        .post("/v1/redact", Map.of("texts", Collections.nCopies(1001, "")))
        .isRefused(413, "1000 texts");
    client
        .post("/v1/restore", Map.of("text", "EMAIL_1 ".repeat(100_000), "mapping", mapping))
        .isRefused(413, "32 MiB");
  }
}

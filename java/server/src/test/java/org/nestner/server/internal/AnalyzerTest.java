package org.nestner.server.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nestner.server.internal.Client.parse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnalyzerTest {
  private static final String TEXT =
      "😀 Ada Lovelace flew to London on 3 May 2021, says desk@example.org.";

  private final Client client = Client.shared();

  private Client.Answer analyze(String text, String options) {
    ObjectNode request = Client.JSON.createObjectNode().put("text", text).put("language", "en");
    return client.post("/analyze", request.setAll((ObjectNode) parse("{" + options + "}")));
  }

  /** Each result as TYPE:text, sliced as Python would. */
  private List<String> found(String text, String options) {
    int[] points = text.codePoints().toArray();
    return analyze(text, options)
        .json()
        .valueStream()
        .map(
            result -> {
              int start = result.path("start").asInt();
              return result.path("entity_type").asText()
                  + ":"
                  + new String(points, start, result.path("end").asInt() - start);
            })
        .toList();
  }

  private static String adHoc(String members) {
    return "'entities': ['X'], 'ad_hoc_recognizers': [{'supported_entity': 'X', " + members + "}]";
  }

  private static String regex(String regex) {
    return "'patterns': [{'name': 'p', 'regex': '%s', 'score': 0.01}]"
        .formatted(regex.replace("\\", "\\\\"));
  }

  @Test
  void resultsHavePresidiosNamesAndCodePointOffsets() {
    assertThat(
            found(
                TEXT,
                "'correlation_id': '7', 'trace': '1', 'return_decision_process': 0, 'entities':"
                    + " null"))
        .containsExactlyInAnyOrder(
            "PERSON:Ada Lovelace",
            "LOCATION:London",
            "EMAIL_ADDRESS:desk@example.org",
            "DATE_TIME:3 May 2021");
    assertThat(client.get("/supportedentities?language=en").json())
        .map(JsonNode::asText)
        .contains("PERSON", "LOCATION", "NRP", "CREDIT_CARD", "IBAN_CODE", "US_SSN", "PHONE_NUMBER")
        .doesNotContain("GPE", "CARDINAL");
  }

  @Test
  void entitiesAndAllowListsNarrowTheResults() {
    String two = "'entities': ['PERSON', 'LOCATION'], ";

    assertThat(found(TEXT, two + "'allow_list': ['London', 'Ada', 'ada lovelace']"))
        .containsExactly("PERSON:Ada Lovelace");
    assertThat(found(TEXT, two + "'allow_list': ['^ada'], 'allow_list_match': 'regex'"))
        .containsExactly("LOCATION:London");
    assertThat(
            found(
                TEXT,
                two + "'allow_list': ['^ada'], 'allow_list_match': 'regex', 'regex_flags': 0"))
        .hasSize(2);
  }

  @Test
  void listOfTextsGivesAListEach() {
    JsonNode lists =
        client.post("/analyze", "{'text': ['', 'a@example.org'], 'language': 'en'}").json();

    assertThat(lists).map(JsonNode::size).containsExactly(0, 1);
  }

  @Test
  void contextServesAsTheNameOfAField() {
    assertThat(found("hunter", "'context': ['password']")).contains("SECRET:hunter");
    assertThat(found(TEXT, "'context': ['order']")).containsAll(found(TEXT, ""));
  }

  @Test
  void contextWordLiftsAnAdHocMatchOverTheThreshold() {
    String bays =
        adHoc(regex("\\b\\d{3}\\b") + ", 'context': ['Bay']") + ", 'score_threshold': 0.4";
    String text = "The bay that we have is 123, but one two three four five 456.";

    assertThat(found(text, bays)).containsExactly("X:123");
    assertThat(found(text, bays + ", 'context': ['loading bays']"))
        .containsExactly("X:123", "X:456");
    JsonNode why =
        analyze(text, bays + ", 'return_decision_process': true")
            .json()
            .at("/0/analysis_explanation");
    assertThat(why.path("supportive_context_word").asText()).isEqualTo("Bay");
    assertThat(why.path("original_score").asDouble()).isEqualTo(0.01);
  }

  @Test
  void regexesFollowPythonsFlagsAndKnowAccents() {
    assertThat(found("an ÉMILE here", adHoc(regex("\\bé\\w+\\b")))).containsExactly("X:ÉMILE");
    assertThat(found("a\nb\nc", adHoc(regex("^b.c")))).containsExactly("X:b\nc");
    assertThat(found("a\nb", adHoc(regex("^b|A") + ", 'global_regex_flags': 0"))).isEmpty();
  }

  @Test
  void denyListFindsWholeWordsAndTheLongestStays() {
    assertThat(
            found(
                "Mr. Fox met mrs fox cub at Foxton.",
                adHoc("'deny_list': ['Mr.', 'fox', 'Fox cub']")))
        .containsExactly("X:Mr.", "X:Fox", "X:fox cub");
  }

  @Test
  void commonMistakesGetPresidiosOwnReplies() {
    client.post("/analyze", "{}").isRefused(500, "No text provided");
    client.post("/analyze", "{'text': 'a'}").isRefused(500, "No language provided");
    analyze("a", "'language': 'zz'").isRefused(500, "No matching recognizers");
    client.get("/recognizers?language=he").isRefused(500, "No matching recognizers");
  }

  @Test
  void whatCannotBeHonouredIsRefused() {
    analyze("a", "'entities': ['PERSON', 'UK_NHS']").isRefused(422, "Nothing recognizes UK_NHS");
    analyze("a", "'allow_list_match': 'fuzzy'").isRefused(422, "exact or regex");
    analyze("a", "'regex_flags': 64").isRefused(422, "regex_flags");
    analyze("a", adHoc(regex("(?<=a)b"))).isRefused(422, "look-around");
    analyze("a", adHoc("'patterns': [{'type': 'a'}]"))
        .isRefused(422, "ad_hoc_recognizers[0].patterns[0].type is not supported");
    analyze("a", adHoc("'name': 'empty'")).isRefused(422, "patterns or deny_list");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"[\\x{100}-\\x{ffff}]", "[\\x00-\\x{2000}]", "\\x{01c80}", "\u1c88", "[а-\\中]"})
  void regexThatRe2jWouldCompileForeverIsRefused(String regex) {
    analyze("a", adHoc(regex(regex))).isRefused(422, "U+1C80");
  }

  @Test
  void costlyPatternsAreRefused() {
    analyze("a", adHoc(regex("((a{1000}){1000}){1000}"))).isRefused(422, "too large");
    analyze("a", adHoc(regex("(abcde){1000}"))).isRefused(413, "4000 instructions");
    analyze("a".repeat(200_000), adHoc(regex("a{1000}"))).isRefused(413, "200000 characters");
    analyze("a".repeat(100_001), adHoc(regex("a"))).isRefused(413, "100000 times");
  }
}

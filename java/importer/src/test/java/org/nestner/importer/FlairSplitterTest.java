package org.nestner.importer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.SentenceSplitting;
import org.nestner.internal.text.Sentence;
import org.nestner.internal.text.Splitter;
import org.nestner.internal.text.flair.FlairSplitter;

class FlairSplitterTest {
  private final Splitter splitter = new FlairSplitter();

  @Test
  void sentencesAndWordsAreFlairs() {
    for (JsonNode expected : Samples.json(Samples.file("flair-variants/splits.json"))) {
      assertThat(words(expected.get("text").asText(), SentenceSplitting.AUTO))
          .isEqualTo(expected.get("sentences").valueStream().map(Samples::strings).toList());
    }
  }

  @Test
  void offsetsAreThoseOfTheTextBeforeFlairCleansIt() {
    Sentence sentence =
        splitter.split("\uFEFFMary\u200BAnn\u0092s 😀 cat", SentenceSplitting.AUTO).get(0);
    assertThat(sentence.words()).containsExactly("MaryAnn", "’s", "😀", "cat");
    assertThat(sentence.starts()).containsExactly(1, 9, 12, 15);
    assertThat(sentence.ends()).containsExactly(9, 11, 14, 18);
  }

  @Test
  void otherModesReplaceOnlyTheSentenceRule() {
    String text = "One. Two\r\nthree";
    assertThat(words(text, SentenceSplitting.LINES))
        .containsExactly(List.of("One", ".", "Two"), List.of("three"));
    assertThat(words(text, SentenceSplitting.NONE))
        .containsExactly(List.of("One", ".", "Two", "three"));
  }

  @Test
  void givenWordsStayWholeAndEmptyOnesKeepTheirIndex() {
    Sentence sentence = splitter.split(List.of("U.S.-led", "", "New York")).orElseThrow();
    assertThat(sentence.words()).containsExactly("U.S.-led", "New York");
    assertThat(sentence.starts()).containsExactly(0, 2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a", "A", "H₂", "a-", ". and (x", ".", ")", " ", "\n", ",", "Ab ", "😀", "a. "})
  @Timeout(60)
  void longRepetitionsTakeLinearTimeAndLoseNothing(String unit) {
    String text = unit.repeat(20_000) + ". End";
    assertThat(
            words(text, SentenceSplitting.AUTO).stream()
                .flatMap(List::stream)
                .collect(Collectors.joining()))
        .isEqualTo(text.replaceAll("\\s", ""));
  }

  private List<List<String>> words(String text, SentenceSplitting mode) {
    return splitter.split(text, mode).stream().map(Sentence::words).toList();
  }
}

package org.nestner.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.SentenceSplitting;

class StandardSplitterTest {
  private static final String WRAPPED =
      """
      The interleukin 2 receptor is found on activated human T
      cells and on some other kinds of white blood cell.
      Short line
      Another one\
      """;

  private final Splitter splitter = new StandardSplitter();

  private List<String> sentences(String text, SentenceSplitting mode) {
    return splitter.split(text, mode).stream()
        .map(s -> text.substring(s.starts()[0], s.ends()[s.length() - 1]))
        .toList();
  }

  private List<String> words(String text) {
    return splitter.split(text, SentenceSplitting.NONE).get(0).words();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      value = {
        "IL-2 (p50/p65), 3.5% > IL|-|2|(|p50|/|p65|)|,|3|.|5|%",
        "a\u00a0b\u200bc > a|b|c",
        "Wort\u00adteil\u00ad x > Wortteil|x",
        "Mu\u0308ller > Müller",
        "東京タワーx > 東|京|タ|ワ|ー|x",
        "a❤\ufe0f😀b > a|❤\ufe0f|😀|b",
        "हिन्दी भाषा > हिन्दी|भाषा"
      })
  void findsWords(String text, String expected) {
    assertThat(String.join("|", words(text))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "It rose.|It fell!|Why?|Wait…|No.",
        "Dr. Smith met J. R. Jones, e.g. Tom, in the U.S. Senate.",
        "As Lee et al. (1999) show in Fig. S2, it is 3.5 times as high.|So be it.",
        "It lives in E. coli and grows 2 cm. 3 days later it dies.",
        "He said \"Stop.\"|(She did.)|They left.",
        "See example.Com now."
      })
  void endsSentencesWhereTheBarsAre(String marked) {
    assertThat(sentences(marked.replace('|', ' '), SentenceSplitting.AUTO))
        .containsExactly(marked.split("\\|", -1));
  }

  @Test
  void ideographicStopNeedsNoSpace() {
    assertThat(sentences("「行く。」来る！", SentenceSplitting.AUTO)).containsExactly("「行く。」", "来る！");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void lineBreakEndsASentenceUnlessItIsAWrap(String lineEnd) {
    List<String> found = sentences(WRAPPED.replace("\n", lineEnd), SentenceSplitting.AUTO);

    assertThat(found).hasSize(3).endsWith("Short line", "Another one");
    assertThat(found.get(0)).contains("T" + lineEnd + "cells");
  }

  @Test
  void blankLineAlwaysEndsASentence() {
    assertThat(sentences(WRAPPED.replace("T\n", "T\n \n"), SentenceSplitting.AUTO)).hasSize(4);
  }

  @Test
  void otherModesReplaceTheRule() {
    assertThat(sentences(WRAPPED + ". Yes", SentenceSplitting.LINES)).hasSize(4);
    assertThat(sentences(WRAPPED, SentenceSplitting.NONE)).containsExactly(WRAPPED);
  }

  @Test
  void veryLongWordIsOneWord() {
    assertThat(words("é\u0301".repeat(200_000))).hasSize(1);
  }

  @Test
  void givenWordsAreSplitFurtherAndKeepTheirIndices() {
    Sentence sentence = splitter.split(List.of("", "IL-2", "\u00ad", "gene")).orElseThrow();

    assertThat(sentence.words()).containsExactly("IL", "-", "2", "gene");
    assertThat(sentence.starts()).containsExactly(1, 1, 1, 3);
    assertThat(sentence.ends()).containsExactly(2, 2, 2, 4);
  }

  @Property(seed = "1", tries = 500)
  void wordsAreTheSameHoweverSentencesAreCut(@ForAll("texts") String text) {
    List<List<Integer>> byMode = new ArrayList<>();
    for (SentenceSplitting mode : SentenceSplitting.values()) {
      List<Integer> offsets = new ArrayList<>();
      for (Sentence sentence : splitter.split(text, mode)) {
        assertThat(sentence.words()).noneMatch(String::isEmpty);
        for (int i = 0; i < sentence.length(); i++) {
          Collections.addAll(offsets, sentence.starts()[i], sentence.ends()[i]);
        }
      }
      assertThat(offsets).isSorted();
      byMode.add(offsets);
    }
    assertThat(byMode).containsOnly(byMode.get(0));
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.strings()
        .withChars("aB1 .!\"\n\r。東\u00ad\u0301\u200b\ufeff\ud83d\ude00")
        .ofMaxLength(40);
  }
}

package org.nestner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.testing.RandomModel;

class RecognizerTest {
  private static final String TEXT = RandomModel.TEXTS.get(0);

  @TempDir static Path folder;
  private static Path model;
  private static Recognizer ner;

  @BeforeAll
  static void open() {
    model = RandomModel.small().writeTo(folder.resolve("model"));
    ner = builder().build();
  }

  @AfterAll
  static void close() {
    ner.close();
  }

  private static Recognizer.Builder builder() {
    return Recognizer.builder(model).backend(Backend.EJML).threads(2);
  }

  private static Set<String> spans(Options options) {
    return ner.recognize(String.join(" ", RandomModel.TEXTS), options).stream()
        .map(m -> m.start() + " " + m.end() + " " + m.label())
        .collect(Collectors.toSet());
  }

  private static Set<String> spans(Policy policy) {
    return spans(Options.defaults().policy(policy));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\ufeffHi \u200b\u2764\ufe0f IL-2 gene",
        "😀😀 the gene\r\nof cells",
        "gene gene gene",
        "a \ud800 human b\udc00"
      })
  void offsetsIndexTheCallersOwnString(String text) {
    assertThat(ner.recognize(text))
        .isNotEmpty()
        .allSatisfy(
            m -> assertThat(m.text()).isNotBlank().isEqualTo(text.substring(m.start(), m.end())));
  }

  @Test
  void mentionsAreOrderedAndEachParentIsAnEarlierMentionAroundIt() {
    List<Mention> mentions = ner.recognize(String.join(" ", RandomModel.TEXTS));

    assertThat(mentions)
        .isSortedAccordingTo(
            Comparator.comparingInt(Mention::start)
                .thenComparingInt(m -> -m.end())
                .thenComparingInt(m -> RandomModel.LABELS.indexOf(m.label())))
        .anyMatch(m -> m.parent().isPresent());
    for (Mention mention : mentions) {
      List<Mention> around =
          mentions.subList(0, mentions.indexOf(mention)).stream()
              .filter(outer -> outer.end() >= mention.end())
              .toList();
      assertThat(mention.parent())
          .isEqualTo(
              around.stream().reduce((a, b) -> b.text().length() <= a.text().length() ? b : a));
      assertThat(mention.score()).isBetween(0f, 1f);
    }
  }

  @Test
  void emptyTextsKeepTheirPlaceInABatch() {
    assertThat(ner.recognizeAll(List.of(TEXT, "", " \t", "\u200b", TEXT)))
        .containsExactly(ner.recognize(TEXT), List.of(), List.of(), List.of(), ner.recognize(TEXT));
    assertThat(ner.recognizeAll(List.of())).isEmpty();
    assertThat(ner.recognizeWords(List.of())).isEmpty();
  }

  @Test
  void mentionsInGivenWordsAreWidenedToThemAndMerged() {
    List<String> words = List.of("", "IL-2", "gene", "\u00ad", "NF-kappa", "B", " ");

    List<Mention> mentions = ner.recognizeWords(words);

    assertThat(mentions).isNotEmpty();
    assertThat(mentions.stream().map(m -> List.of(m.start(), m.end(), m.label())))
        .doesNotHaveDuplicates();
    for (Mention mention : mentions) {
      assertThat(List.of(mention.start(), mention.end() - 1)).isSubsetOf(1, 2, 4, 5);
      assertThat(mention.text())
          .isEqualTo(String.join(" ", words.subList(mention.start(), mention.end())));
    }
  }

  @Test
  void policiesCombineTheTwoTaggersWithoutReloading() {
    Set<String> union = new HashSet<>(spans(Policy.OUTSIDE_IN));
    union.addAll(spans(Policy.INSIDE_OUT));
    Set<String> both = new HashSet<>(spans(Policy.OUTSIDE_IN));
    both.retainAll(spans(Policy.INSIDE_OUT));

    assertThat(spans(Policy.UNION)).isEqualTo(union).isEqualTo(spans(Options.defaults()));
    assertThat(spans(Policy.INTERSECTION)).isEqualTo(both).isNotEmpty().isNotEqualTo(union);
    assertThat(spans(Policy.PROBABILITY)).isSubsetOf(union).isNotEmpty().isNotEqualTo(union);
    assertThat(spans(Policy.LINEAR)).isSubsetOf(union).isNotEmpty().isNotEqualTo(union);
  }

  @Test
  void scoreDoesNotDependOnThePolicy() {
    List<Float> union = ner.recognize(TEXT).stream().map(Mention::score).toList();

    for (Policy policy : Policy.values()) {
      assertThat(
              ner.recognize(TEXT, Options.defaults().policy(policy)).stream().map(Mention::score))
          .isSubsetOf(union);
    }
  }

  @Test
  void onePassFindsOnlyTheFirstLayer() {
    Options oneTagger = Options.defaults().policy(Policy.INSIDE_OUT);

    assertThat(ner.recognize(TEXT, oneTagger.maxPasses(1)))
        .isNotEmpty()
        .allMatch(m -> m.pass() == 1 && m.parent().isEmpty());
    assertThat(ner.recognize(TEXT, oneTagger)).anyMatch(m -> m.pass() > 1);
  }

  @Test
  void minScoreKeepsItsOwnValueAndParentsAreFoundAmongTheRest() {
    List<Mention> all = ner.recognize(TEXT);
    float median = all.stream().map(Mention::score).sorted().toList().get(all.size() / 2);

    List<Mention> kept = ner.recognize(TEXT, Options.defaults().minScore(median));

    assertThat(kept).hasSize((int) all.stream().filter(m -> m.score() >= median).count());
    assertThat(kept).allMatch(m -> m.parent().map(kept::contains).orElse(true));
  }

  @Test
  void sentenceLongerThanAWindowIsReadToItsEnd() {
    String text = "the human gene of cells in ".repeat(400);

    assertThat(ner.recognize(text))
        .anyMatch(m -> m.start() < 100)
        .anyMatch(m -> m.end() > text.length() - 100)
        .allMatch(m -> m.text().equals(text.substring(m.start(), m.end())));
  }

  @Test
  void resultsAreImmutable() {
    assertThatThrownBy(() -> ner.recognize(TEXT).clear())
        .isInstanceOf(UnsupportedOperationException.class);
    assertThat(ner.labels()).containsExactly("inner", "outer").isUnmodifiable();
  }

  @Test
  void useAfterCloseThrows() {
    Recognizer closed = builder().build();
    closed.close();
    closed.close();

    assertThatThrownBy(() -> closed.recognize(""))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("closed");
    assertThatThrownBy(closed::warmUp).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void interruptedCallThrowsAndTheNextOneWorks() {
    Thread.currentThread().interrupt();

    assertThatThrownBy(() -> ner.recognize(TEXT)).isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(ner.recognize(TEXT)).isNotEmpty();
  }

  @Test
  void badArgumentsAreNamed() {
    assertThatThrownBy(() -> ner.recognizeAll(Arrays.asList("a", null)))
        .hasMessage("texts has null at index 1");
    assertThatThrownBy(() -> builder().threads(0)).hasMessageContaining("threads must be from 1");
    assertThatThrownBy(() -> Options.defaults().maxPasses(0)).hasMessageContaining("at least 1");
    assertThatThrownBy(() -> Options.defaults().minScore(Double.NaN))
        .hasMessageContaining("from 0 to 1");
    assertThatThrownBy(() -> Recognizer.builder("../x").build())
        .isInstanceOf(ModelException.class)
        .hasMessageContaining("No bundled model");
  }

  @Test
  void autoFallsBackToPureJavaAndSaysWhy() {
    try (Recognizer auto = builder().backend(Backend.AUTO).build()) {
      assertThat(auto.backendReport())
          .startsWith("ejml")
          .contains("passed over simd: it is not on the class path");
    }
  }

  @Test
  void backendOrPrecisionAskedForByNameIsNeverReplaced() {
    assertThatThrownBy(() -> builder().backend(Backend.SIMD).build())
        .isInstanceOf(BackendUnavailableException.class)
        .hasMessageContaining("simd");
    assertThatThrownBy(() -> builder().backend(Backend.AUTO).precision(Precision.INT8).build())
        .isInstanceOf(BackendUnavailableException.class)
        .hasMessageContaining("ejml: it computes in fp32, not in int8");
  }
}

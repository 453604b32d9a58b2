package org.nestner.train.internal.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.corpus.ReadOptions;
import org.nestner.internal.nesting.Span;

class TrainingDataTest {
  @TempDir Path folder;
  private final List<String> log = new ArrayList<>();

  private static final String INEXACT =
      """
      {"text": "See Yahoo! News now. Then antiIL2.", "entities": [{"start": 4, "end": 15, "label": "a"}, {"start": 30, "end": 33, "label": "a"}, {"start": 3, "end": 4, "label": "a"}]}
      """;

  private TrainingData read(String lines) throws IOException {
    return read(lines, false);
  }

  private TrainingData read(String lines, boolean widens) throws IOException {
    Path file = Files.writeString(folder.resolve("gold.jsonl"), lines);
    TrainingData.Part part =
        new TrainingData.Part(
            "gold", TrainingData.read(file, ReadOptions.defaults(), log::add), widens);
    return TrainingData.of(part, part, log::add);
  }

  private static TrainingData.Part part(String text, Annotation mention) {
    return new TrainingData.Part(
        "gold", List.of(Document.ofText(text).withAnnotations(List.of(mention))), false);
  }

  @Test
  void mentionsThatWouldBeMovedOrDroppedAreRefusedWithTheirPlace() {
    assertThatThrownBy(() -> read(INEXACT))
        .hasMessageContainingAll(
            "2 of the mentions",
            "gold.jsonl, line 1",
            "\"IL2\" cuts the word \"antiIL2\"",
            "holds no word",
            "--widen-mentions");
  }

  @Test
  void mentionThatFitsNoWindowIsRefused() {
    String text = "word ".repeat(5000).strip();
    TrainingData.Part part = part(text, new Annotation(0, text.length(), "a"));

    assertThatThrownBy(() -> TrainingData.of(part, part, log::add))
        .hasMessageContaining("longer than a network can read");
  }

  @Test
  void spacesAtTheEdgesAreTrimmedAndALabelThatOnlyTheDevSetHasStillCounts() {
    TrainingData data =
        TrainingData.of(
            part("See Ada now", new Annotation(3, 8, "z")),
            part("Oslo", new Annotation(0, 4, "a")),
            log::add);

    assertThat(data.labels()).containsExactly("z", "a");
    assertThat(data.train().get(0).mentions()).containsExactly(new Span(1, 2, 0));
    assertThat(data.dev().get(0).mentions()).containsExactly(new Span(0, 1, 1));
  }

  @Test
  void mentionsAreWidenedOnRequestAndKeepTheirSentenceWhole() throws IOException {
    TrainingData data = read(INEXACT, true);

    assertThat(data.train())
        .containsExactly(
            new Example(
                List.of("See", "Yahoo", "!", "News", "now", "."),
                new TreeSet<>(Set.of(new Span(1, 4, 0)))),
            new Example(List.of("Then", "antiIL2", "."), new TreeSet<>(Set.of(new Span(1, 2, 0)))));
    assertThat(String.join("\n", log))
        .contains("1 widened", "1 sentence boundaries removed", "1 left out");
  }

  @Test
  void givenTokensAreSplitAsPredictionSplitsThem() throws IOException {
    TrainingData data =
        read(
            "{\"tokens\": [\"the\", \"IL-2\"], \"entities\": [{\"start\": 1, \"end\": 2, \"label\":"
                + " \"a\"}]}");

    assertThat(data.train().get(0).mentions()).containsExactly(new Span(1, 4, 0));
  }

  @Test
  void corpusWithoutMentionsIsRefused() {
    assertThatThrownBy(() -> read("{\"text\": \"nothing\", \"entities\": []}"))
        .hasMessageContaining("no mentions");
  }

  @Test
  void labelThatIsMoreOftenTheParentComesFirstAndNamesBreakTies() {
    List<Annotation> zOverB = List.of(new Annotation(0, 2, "z"), new Annotation(0, 1, "b"));
    List<Annotation> bOverZ = List.of(new Annotation(0, 2, "b"), new Annotation(1, 2, "z"));
    List<Annotation> ambiguous =
        List.of(new Annotation(0, 1, "b"), new Annotation(0, 1, "z"), new Annotation(0, 1, "a"));

    assertThat(LabelOrder.outerFirst(List.of(zOverB, zOverB, bOverZ, ambiguous, ambiguous)))
        .containsExactly("a", "z", "b");
    assertThat(LabelOrder.outerFirst(List.of(zOverB, bOverZ))).containsExactly("b", "z");
  }
}

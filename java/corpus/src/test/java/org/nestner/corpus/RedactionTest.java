package org.nestner.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RedactionTest {
  @Property(seed = "17", tries = 1000)
  void nothingOfAMentionIsLeftAndAllElseIsUnchanged(@ForAll long seed) {
    Random random = new Random(seed);
    // Each character is another, so each can be followed into the result.
    String text =
        IntStream.range(0, 40)
            .mapToObj(i -> Character.toString('一' + i))
            .collect(Collectors.joining());
    List<Annotation> mentions = new ArrayList<>();
    BitSet hidden = new BitSet();
    for (int i = random.nextInt(8); i > 0; i--) {
      int start = random.nextInt(text.length());
      int end = Math.min(text.length(), start + 1 + random.nextInt(12));
      mentions.add(new Annotation(start, end, random.nextBoolean() ? "A" : "B"));
      hidden.set(start, end);
    }
    Document document = Document.ofText(text).withAnnotations(mentions);
    String expected =
        IntStream.range(0, text.length())
            .mapToObj(i -> hidden.get(i) ? "#" : text.substring(i, i + 1))
            .collect(Collectors.joining())
            .replaceAll("#+", "#");

    assertThat(document.redacted().replaceAll("[AB]+", "#")).isEqualTo(expected);
    assertThat(document.outermost().pseudonymised().replaceAll("([AB]_\\d)+", "#"))
        .isEqualTo(expected);
  }

  @Test
  void pseudonymThatTheTextHoldsIsNotGivenOut() {
    Document document =
        Document.ofText("PERSON_1, Bo").withAnnotations(List.of(new Annotation(10, 12, "PERSON")));

    assertThat(document.pseudonymised()).isEqualTo("PERSON_1, PERSON_2");
  }

  @Test
  void theSameWordsGetTheSamePseudonym() {
    Document document =
        Document.ofText("Ann Li, Bo, ANN\nLI, Ulm")
            .withAnnotations(
                List.of(
                    new Annotation(0, 6, "PERSON"),
                    new Annotation(8, 10, "PERSON"),
                    new Annotation(12, 18, "PERSON"),
                    new Annotation(20, 23, "GPE")));

    assertThat(document.pseudonymised()).isEqualTo("PERSON_1, PERSON_2, PERSON_1, GPE_1");
    assertThat(document.withLabels(List.of("GPE")).redacted())
        .isEqualTo("Ann Li, Bo, ANN\nLI, GPE");
  }
}

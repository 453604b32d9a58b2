package org.nestner.internal.nesting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.nestner.internal.backend.Decoded;
import org.nestner.internal.backend.Sequences;

class IterationTest {
  private static final TagSet TAGS = new TagSet(Scheme.BIO, 1);

  private final List<List<Integer>> passes = new ArrayList<>();

  /**
   * Tags the first n words in pass n, so a sentence converges after as many passes as it has words.
   */
  private Decoded growing(Pass pass) {
    passes.add(Arrays.stream(pass.members()).boxed().toList());
    Decoded decoded =
        new Decoded(new int[pass.sentences().rows()], new float[pass.sentences().rows()]);
    for (int i = 0; i < pass.members().length; i++) {
      int number = pass.histories().get(i).paths().size() + 1;
      int length = pass.sentences().length(i);
      int[] path = TAGS.encode(List.of(new Span(0, Math.min(number, length), 0)), length);
      for (int word = 0; word < length; word++) {
        decoded.tags()[pass.sentences().start(i) + word] = path[word];
        decoded.confidences()[pass.sentences().start(i) + word] = 1f / (number + word);
      }
    }
    return decoded;
  }

  @Test
  void sentenceLeavesTheBatchAfterItsFirstPassWithNothingNew() {
    Iteration.run(this::growing, Sequences.ofLengths(1, 3, 2), TAGS, OptionalInt.empty());

    assertThat(passes)
        .containsExactly(List.of(0, 1, 2), List.of(0, 1, 2), List.of(1, 2), List.of(1));
  }

  @Test
  void confidenceIsTheMeanOverWordsInThePassThatFirstFoundTheMention() {
    History history =
        Iteration.run(this::growing, Sequences.ofLengths(2), TAGS, OptionalInt.empty()).get(0);

    Finding whole = history.found().get(new Span(0, 2, 0));
    assertThat(whole.pass()).isEqualTo(2);
    assertThat(whole.confidence()).isCloseTo((1f / 2 + 1f / 3) / 2, within(1e-6f));
  }

  @Test
  void runawayModelIsStoppedButAnExplicitLimitMayBeHigher() {
    Sequences sentence = Sequences.ofLengths(100);

    assertThat(Iteration.run(this::growing, sentence, TAGS, OptionalInt.empty()).get(0).found())
        .hasSize(64);
    assertThat(Iteration.run(this::growing, sentence, TAGS, OptionalInt.of(80)).get(0).found())
        .hasSize(80);
  }
}

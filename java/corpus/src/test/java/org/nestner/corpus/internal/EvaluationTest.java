package org.nestner.corpus.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class EvaluationTest {
  @Property(seed = "1", tries = 300)
  void countsEqualBruteForce(
      @ForAll("documents") List<Annotation> gold, @ForAll("documents") List<Annotation> predicted) {
    Evaluation evaluation = new Evaluation();
    evaluation.add(gold, predicted);

    List<Annotation> wanted = gold.stream().distinct().toList();
    List<Annotation> nested =
        wanted.stream()
            .filter(inner -> wanted.stream().anyMatch(outer -> outer.strictlyCovers(inner)))
            .toList();
    assertThat(evaluation.overall())
        .isEqualTo(
            new Score(
                wanted.stream().filter(predicted::contains).count(),
                predicted.stream().distinct().count(),
                wanted.size()));
    assertThat(evaluation.nested().gold()).isEqualTo(nested.size());
    assertThat(evaluation.nested().correct())
        .isEqualTo(nested.stream().filter(predicted::contains).count());
  }

  @Provide
  Arbitrary<List<Annotation>> documents() {
    return Combinators.combine(
            Arbitraries.integers().between(0, 4),
            Arbitraries.integers().between(1, 3),
            Arbitraries.of("a", "b"))
        .as((start, length, label) -> new Annotation(start, start + length, label))
        .list()
        .ofMaxSize(10);
  }

  @Test
  void measuresFollowFromTheCounts() {
    Score score = new Score(3, 4, 6);

    assertThat(List.of(score.precision(), score.recall(), score.f1()))
        .containsExactly(0.75, 0.5, 0.6);
    assertThat(Score.ZERO.f1()).isZero();
  }
}

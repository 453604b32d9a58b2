package org.nestner.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class EvaluationTest {
  private static final Document TEXT = Document.ofText("abcdefghijkl");

  private static Document document(Document content, Annotation... annotations) {
    return content.withAnnotations(List.of(annotations));
  }

  private static Comparison compare(List<Annotation> gold, List<Annotation> predicted) {
    return Comparison.of(
        document(TEXT, gold.toArray(Annotation[]::new)), TEXT.withAnnotations(predicted));
  }

  /** Counts by trying every pair. */
  private static Score count(
      List<Annotation> gold,
      List<Annotation> predicted,
      Predicate<Annotation> counts,
      BiPredicate<Annotation, Annotation> matches) {
    List<Annotation> wanted = gold.stream().filter(counts).distinct().toList();
    List<Annotation> found = predicted.stream().filter(counts).distinct().toList();
    return new Score(
        wanted.stream()
            .filter(one -> found.stream().anyMatch(other -> matches.test(one, other)))
            .count(),
        found.size(),
        wanted.size());
  }

  private static int depth(Annotation mention, List<Annotation> among) {
    return 1
        + among.stream()
            .filter(outer -> outer.strictlyCovers(mention))
            .mapToInt(outer -> depth(outer, among))
            .max()
            .orElse(0);
  }

  @Property(seed = "1", tries = 500)
  void strictCountsEqualBruteForce(
      @ForAll("mentions") List<Annotation> gold, @ForAll("mentions") List<Annotation> predicted) {
    Evaluation evaluation = new Evaluation();
    evaluation.add(compare(gold, predicted));

    assertThat(evaluation.overall())
        .isEqualTo(count(gold, predicted, any -> true, Annotation::equals));
    Score nested =
        count(
            gold,
            predicted,
            inner -> gold.stream().anyMatch(outer -> outer.strictlyCovers(inner)),
            Annotation::equals);
    assertThat(evaluation.nested().gold()).isEqualTo(nested.gold());
    assertThat(evaluation.nested().correct()).isEqualTo(nested.correct());
    for (String label : List.of("a", "b", "a_derivType")) {
      assertThat(evaluation.byLabel().getOrDefault(label, Score.ZERO))
          .isEqualTo(
              count(gold, predicted, each -> each.label().equals(label), Annotation::equals));
    }
    IntStream.rangeClosed(1, 5)
        .forEach(
            depth ->
                assertThat(evaluation.byDepth().getOrDefault(depth, Score.ZERO))
                    .isEqualTo(
                        count(
                            gold,
                            predicted,
                            each -> depth(each, gold.contains(each) ? gold : predicted) == depth,
                            Annotation::equals)));
  }

  @Property(seed = "2", tries = 500)
  void polEvalCountsEqualBruteForce(
      @ForAll("mentions") List<Annotation> gold, @ForAll("mentions") List<Annotation> predicted) {
    Evaluation evaluation = new Evaluation();
    evaluation.add(compare(gold, predicted));
    evaluation.add(compare(predicted, List.of()));

    Predicate<Annotation> counts = each -> !each.label().equals("a_derivType");
    Score second = count(predicted, List.of(), counts, Annotation::equals);
    Score exact = count(gold, predicted, counts, Annotation::equals).plus(second);
    Score overlap =
        count(
                gold,
                predicted,
                counts,
                (a, b) ->
                    a.label().equals(b.label()) && a.start() <= b.end() && b.start() <= a.end())
            .plus(second);
    assertThat(evaluation.polEval()).isEqualTo(new PolEval(exact, overlap));
    assertThat(evaluation.polEval().finalScore()).isEqualTo(0.8 * overlap.f1() + 0.2 * exact.f1());
  }

  @Property(seed = "3", tries = 500)
  void everyWrongMentionIsInExactlyOneMistake(
      @ForAll("mentions") List<Annotation> gold, @ForAll("mentions") List<Annotation> predicted) {
    List<Mistake> mistakes = Mistake.of(compare(gold, predicted));

    assertThat(mistakes.stream().map(Mistake::gold).filter(Objects::nonNull))
        .containsExactlyInAnyOrderElementsOf(
            gold.stream().distinct().filter(each -> !predicted.contains(each)).toList());
    assertThat(mistakes.stream().map(Mistake::predicted).filter(Objects::nonNull))
        .containsExactlyInAnyOrderElementsOf(
            predicted.stream().distinct().filter(each -> !gold.contains(each)).toList());
  }

  @Provide
  Arbitrary<List<Annotation>> mentions() {
    return Combinators.combine(
            Arbitraries.integers().between(0, 7),
            Arbitraries.integers().between(1, 4),
            Arbitraries.of("a", "b", "a_derivType"))
        .as((start, length, label) -> new Annotation(start, start + length, label))
        .list()
        .ofMaxSize(12);
  }

  @Test
  void mistakesArePairedWithTheirClosestPartner() {
    Annotation relabelled = new Annotation(0, 2, "a");
    Annotation shifted = new Annotation(3, 7, "a");
    Annotation missed = new Annotation(9, 10, "a");
    List<Annotation> predicted =
        List.of(
            new Annotation(0, 3, "a"),
            new Annotation(0, 2, "b"),
            new Annotation(3, 6, "a"),
            new Annotation(9, 11, "b"));

    assertThat(Mistake.of(compare(List.of(relabelled, shifted, missed), predicted)))
        .containsExactly(
            new Mistake(MistakeKind.SPURIOUS, null, predicted.get(0)),
            new Mistake(MistakeKind.LABEL, relabelled, predicted.get(1)),
            new Mistake(MistakeKind.BOUNDARY, shifted, predicted.get(2)),
            new Mistake(MistakeKind.SPURIOUS, null, predicted.get(3)),
            new Mistake(MistakeKind.MISSED, missed, null));
  }

  @Test
  void neighbouringTokensDoNotTouch() {
    Document gold = document(Document.ofTokens(List.of("Jan", "Ola")), new Annotation(0, 1, "a"));

    assertThat(
            PolEval.of(
                    Comparison.of(gold, gold.withAnnotations(List.of(new Annotation(1, 2, "a")))))
                .overlap()
                .correct())
        .isZero();
  }

  @Test
  void tokensPairWithTheTextThatTheySpellAndWithNothingElse() {
    Document text =
        document(
            Document.ofText("Ou\u0300  IL-2\r\ngene"),
            new Annotation(5, 15, "a"),
            new Annotation(0, 3, "b"));
    Document tokens =
        document(
            Document.ofTokens(List.of("Où", "IL", "-", "2", "gene")),
            new Annotation(1, 5, "a"),
            new Annotation(0, 1, "b"));
    Document unix =
        document(
            Document.ofText("Où  IL-2\ngene"),
            new Annotation(4, 13, "a"),
            new Annotation(0, 2, "b"));

    assertThat(
            Stream.of(
                Comparison.between(text, tokens),
                Comparison.between(tokens, text),
                Comparison.between(text, unix)))
        .allMatch(comparison -> comparison.orElseThrow().strict().equals(new Score(2, 2, 2)));
    assertThat(Comparison.between(unix, document(Document.ofText("Où IL-2 gene")))).isEmpty();
    assertThat(
            Comparison.between(tokens, document(Document.ofTokens(List.of("Où", "IL-2", "gene")))))
        .isEmpty();
    assertThat(Comparison.between(tokens, document(Document.ofText("Ou IL-2 gene")))).isEmpty();
  }

  @Test
  void measuresFollowFromTheCounts() {
    Score score = new Score(3, 4, 6);

    assertThat(List.of(score.precision(), score.recall(), score.f1()))
        .containsExactly(0.75, 0.5, 0.6);
    assertThat(Score.ZERO.f1()).isZero();
  }
}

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
import org.nestner.corpus.internal.Content;
import org.nestner.corpus.internal.StoredAnnotation;
import org.nestner.corpus.internal.StoredDocument;

class EvaluationTest {
  private static final Content TEXT = new Content.Text("abcdefghijkl");

  private static StoredDocument document(Content content, StoredAnnotation... annotations) {
    return StoredDocument.of(
        new StoredDocument.Source("test", null, null), content, List.of(annotations));
  }

  private static Comparison compare(List<StoredAnnotation> gold, List<StoredAnnotation> predicted) {
    return Comparison.of(document(TEXT, gold.toArray(StoredAnnotation[]::new)), predicted);
  }

  /** Counts by trying every pair. */
  private static Score count(
      List<StoredAnnotation> gold,
      List<StoredAnnotation> predicted,
      Predicate<StoredAnnotation> counts,
      BiPredicate<StoredAnnotation, StoredAnnotation> matches) {
    List<StoredAnnotation> wanted = gold.stream().filter(counts).distinct().toList();
    List<StoredAnnotation> found = predicted.stream().filter(counts).distinct().toList();
    return new Score(
        wanted.stream()
            .filter(one -> found.stream().anyMatch(other -> matches.test(one, other)))
            .count(),
        found.size(),
        wanted.size());
  }

  private static int depth(StoredAnnotation mention, List<StoredAnnotation> among) {
    return 1
        + among.stream()
            .filter(outer -> outer.strictlyCovers(mention))
            .mapToInt(outer -> depth(outer, among))
            .max()
            .orElse(0);
  }

  @Property(seed = "1", tries = 500)
  void strictCountsEqualBruteForce(
      @ForAll("mentions") List<StoredAnnotation> gold,
      @ForAll("mentions") List<StoredAnnotation> predicted) {
    Evaluation evaluation = new Evaluation();
    evaluation.add(compare(gold, predicted));

    assertThat(evaluation.overall())
        .isEqualTo(count(gold, predicted, any -> true, StoredAnnotation::equals));
    Score nested =
        count(
            gold,
            predicted,
            inner -> gold.stream().anyMatch(outer -> outer.strictlyCovers(inner)),
            StoredAnnotation::equals);
    assertThat(evaluation.nested().gold()).isEqualTo(nested.gold());
    assertThat(evaluation.nested().correct()).isEqualTo(nested.correct());
    for (String label : List.of("a", "b", "a_derivType")) {
      assertThat(evaluation.byLabel().getOrDefault(label, Score.ZERO))
          .isEqualTo(
              count(gold, predicted, each -> each.label().equals(label), StoredAnnotation::equals));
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
                            StoredAnnotation::equals)));
  }

  @Property(seed = "2", tries = 500)
  void polEvalCountsEqualBruteForce(
      @ForAll("mentions") List<StoredAnnotation> gold,
      @ForAll("mentions") List<StoredAnnotation> predicted) {
    Evaluation evaluation = new Evaluation();
    evaluation.add(compare(gold, predicted));
    evaluation.add(compare(predicted, List.of()));

    Predicate<StoredAnnotation> counts = each -> !each.label().equals("a_derivType");
    Score second = count(predicted, List.of(), counts, StoredAnnotation::equals);
    Score exact = count(gold, predicted, counts, StoredAnnotation::equals).plus(second);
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
      @ForAll("mentions") List<StoredAnnotation> gold,
      @ForAll("mentions") List<StoredAnnotation> predicted) {
    List<Mistake> mistakes = Mistake.of(compare(gold, predicted));

    assertThat(mistakes.stream().map(Mistake::gold).filter(Objects::nonNull))
        .containsExactlyInAnyOrderElementsOf(
            gold.stream().distinct().filter(each -> !predicted.contains(each)).toList());
    assertThat(mistakes.stream().map(Mistake::predicted).filter(Objects::nonNull))
        .containsExactlyInAnyOrderElementsOf(
            predicted.stream().distinct().filter(each -> !gold.contains(each)).toList());
  }

  @Provide
  Arbitrary<List<StoredAnnotation>> mentions() {
    return Combinators.combine(
            Arbitraries.integers().between(0, 7),
            Arbitraries.integers().between(1, 4),
            Arbitraries.of("a", "b", "a_derivType"))
        .as((start, length, label) -> new StoredAnnotation(start, start + length, label))
        .list()
        .ofMaxSize(12);
  }

  @Test
  void mistakesArePairedWithTheirClosestPartner() {
    StoredAnnotation relabelled = new StoredAnnotation(0, 2, "a");
    StoredAnnotation shifted = new StoredAnnotation(3, 7, "a");
    StoredAnnotation missed = new StoredAnnotation(9, 10, "a");
    List<StoredAnnotation> predicted =
        List.of(
            new StoredAnnotation(0, 3, "a"),
            new StoredAnnotation(0, 2, "b"),
            new StoredAnnotation(3, 6, "a"),
            new StoredAnnotation(9, 11, "b"));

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
    StoredDocument gold =
        document(new Content.Tokens(List.of("Jan", "Ola")), new StoredAnnotation(0, 1, "a"));

    assertThat(
            PolEval.of(Comparison.of(gold, List.of(new StoredAnnotation(1, 2, "a"))))
                .overlap()
                .correct())
        .isZero();
  }

  @Test
  void tokensPairWithTheTextThatTheySpellAndWithNothingElse() {
    StoredDocument text =
        document(
            new Content.Text("Ou\u0300  IL-2\r\ngene"),
            new StoredAnnotation(5, 15, "a"),
            new StoredAnnotation(0, 3, "b"));
    StoredDocument tokens =
        document(
            new Content.Tokens(List.of("Où", "IL", "-", "2", "gene")),
            new StoredAnnotation(1, 5, "a"),
            new StoredAnnotation(0, 1, "b"));
    StoredDocument unix =
        document(
            new Content.Text("Où  IL-2\ngene"),
            new StoredAnnotation(4, 13, "a"),
            new StoredAnnotation(0, 2, "b"));

    assertThat(
            Stream.of(
                Comparison.between(text, tokens),
                Comparison.between(tokens, text),
                Comparison.between(text, unix)))
        .allMatch(comparison -> comparison.orElseThrow().strict().equals(new Score(2, 2, 2)));
    assertThat(Comparison.between(unix, document(new Content.Text("Où IL-2 gene")))).isEmpty();
    assertThat(
            Comparison.between(tokens, document(new Content.Tokens(List.of("Où", "IL-2", "gene")))))
        .isEmpty();
    assertThat(Comparison.between(tokens, document(new Content.Text("Ou IL-2 gene")))).isEmpty();
  }

  @Test
  void measuresFollowFromTheCounts() {
    Score score = new Score(3, 4, 6);

    assertThat(List.of(score.precision(), score.recall(), score.f1()))
        .containsExactly(0.75, 0.5, 0.6);
    assertThat(Score.ZERO.f1()).isZero();
  }
}

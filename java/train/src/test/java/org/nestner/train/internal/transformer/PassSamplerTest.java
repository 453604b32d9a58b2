package org.nestner.train.internal.transformer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.Span;
import org.nestner.train.Order;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.data.Layering;

class PassSamplerTest {
  private static final Span INNER = new Span(1, 2, 0);
  private static final Span MIDDLE = new Span(1, 3, 0);
  private static final Span OUTER = new Span(0, 4, 1);
  private static final Span APART = new Span(5, 6, 1);
  private static final Example EXAMPLE =
      new Example(
          Collections.nCopies(6, "word"), new TreeSet<>(List.of(INNER, MIDDLE, OUTER, APART)));

  @Test
  void eachOrderPicksItsOwnTargetFromWhatIsNotShown() {
    assertThat(target(Order.SHORT_TO_LARGE, Set.of())).containsOnly(INNER, APART);
    assertThat(target(Order.SHORT_TO_LARGE, Set.of(INNER, APART))).containsOnly(MIDDLE);
    assertThat(target(Order.LARGE_TO_SHORT, Set.of(MIDDLE))).containsOnly(OUTER, APART);
    assertThat(target(Order.GREEDY, Set.of())).containsOnly(MIDDLE, APART);
    assertThat(target(Order.GREEDY, EXAMPLE.mentions())).isEmpty();
  }

  @Test
  void everySubsetIsShownSoonerOrLater() {
    assertThat(shownIn500Visits(new PassSampler(Order.SHORT_TO_LARGE, false, 1, 0.5))).hasSize(16);
  }

  @Test
  void wholePassesAreWhatAPerfectTaggerWouldHaveFound() {
    assertThat(shownIn500Visits(new PassSampler(Order.LARGE_TO_SHORT, false, 0, 1)))
        .containsOnly(
            Set.of(), Set.of(OUTER, APART), Set.of(OUTER, APART, MIDDLE), EXAMPLE.mentions());
  }

  @Test
  void flatBaselineIsShownNothing() {
    assertThat(shownIn500Visits(new PassSampler(Order.GREEDY, true, 1, 0.5)))
        .containsOnly(Set.of());
  }

  @Property(seed = "11", tries = 2000)
  void greedyTargetEqualsBruteForce(
      @ForAll("spans") Set<Span> gold, @ForAll("spans") Set<Span> guesses) {
    List<Span> predicted = Layering.of(guesses, Direction.INSIDE_OUT).get(0);
    List<List<Span>> layers = fullLayers(List.copyOf(gold));
    Comparator<List<Span>> closeness =
        Comparator.<List<Span>>comparingDouble(layer -> overlapF1(layer, predicted))
            .thenComparingLong(layer -> layer.stream().filter(predicted::contains).count())
            .thenComparingInt(List::size);

    List<Span> chosen = ClosestLayer.of(gold, predicted);

    assertThat(layers).contains(chosen);
    assertThat(closeness.compare(chosen, Collections.max(layers, closeness))).isZero();
  }

  @Provide
  Arbitrary<Set<Span>> spans() {
    return Combinators.combine(
            Arbitraries.integers().between(0, 8),
            Arbitraries.integers().between(1, 4),
            Arbitraries.of(0, 1))
        .as((start, length, label) -> new Span(start, start + length, label))
        .set()
        .ofMaxSize(8);
  }

  /** Every subset in which nothing overlaps and to which nothing can be added. */
  private static List<List<Span>> fullLayers(List<Span> spans) {
    List<List<Span>> layers = new ArrayList<>();
    for (long bits = 0; bits < 1 << spans.size(); bits++) {
      List<Span> layer =
          BitSet.valueOf(new long[] {bits}).stream().mapToObj(spans::get).sorted().toList();
      if (spans.stream()
          .allMatch(
              span -> {
                long touching = layer.stream().filter(span::overlaps).count();
                return layer.contains(span) ? touching == 1 : touching > 0;
              })) {
        layers.add(layer);
      }
    }
    return layers;
  }

  private static double overlapF1(List<Span> layer, List<Span> predicted) {
    Set<String> ours = labelledWords(layer);
    Set<String> theirs = labelledWords(predicted);
    return 2.0
        * (double) ours.stream().filter(theirs::contains).count()
        / Math.max(1, ours.size() + theirs.size());
  }

  private static Set<String> labelledWords(List<Span> spans) {
    return spans.stream()
        .flatMap(
            span ->
                IntStream.range(span.start(), span.end())
                    .mapToObj(word -> word + " " + span.label()))
        .collect(Collectors.toSet());
  }

  private static List<Span> target(Order order, Set<Span> shown) {
    return new PassSampler(order, false, 1, 0.5)
        .target(EXAMPLE, shown, () -> List.of(new Span(1, 4, 0)));
  }

  private static Set<Set<Span>> shownIn500Visits(PassSampler sampler) {
    SplittableRandom random = new SplittableRandom(1);
    return Stream.generate(() -> sampler.sample(EXAMPLE, random))
        .limit(500)
        .flatMap(sample -> sample.shown().stream())
        .collect(Collectors.toSet());
  }
}

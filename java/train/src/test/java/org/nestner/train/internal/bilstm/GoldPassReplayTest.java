package org.nestner.train.internal.bilstm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.nestner.internal.backend.Decoded;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.History;
import org.nestner.internal.nesting.Iteration;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.nesting.Scheme;
import org.nestner.internal.nesting.Span;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.bilstm.SeenTags;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.data.Layering;

class GoldPassReplayTest {
  private static final int WORDS = 7;
  private static final int LABELS = 3;

  @Property(seed = "1", tries = 500)
  void layeringAnyMentionsAndReplayingThemGivesThemBack(
      @ForAll("mentions") Set<Span> mentions, @ForAll Direction direction, @ForAll Scheme scheme) {
    TagSet tags = new TagSet(scheme, LABELS);
    List<GoldPass> passes =
        GoldPass.of(
            new Example(Collections.nCopies(WORDS, "w"), new TreeSet<>(mentions)), direction, tags);

    Function<Pass, Decoded> perfectTagger =
        pass -> {
          List<int[]> said = pass.histories().get(0).paths();
          GoldPass goldPass = passes.get(said.size());
          assertThat(said).containsExactlyElementsOf(goldPass.earlier());
          return new Decoded(goldPass.target(), new float[WORDS]);
        };
    History history =
        Iteration.run(perfectTagger, Sequences.ofLengths(WORDS), tags, OptionalInt.empty()).get(0);

    assertThat(history.found().keySet()).isEqualTo(mentions);
    assertThat(history.paths()).hasSameSizeAs(passes);
  }

  @Provide
  Arbitrary<Set<Span>> mentions() {
    Arbitrary<Integer> word = Arbitraries.integers().between(0, WORDS - 1);
    return Combinators.combine(word, word, Arbitraries.integers().between(0, LABELS - 1))
        .as((a, b, label) -> new Span(Math.min(a, b), Math.max(a, b) + 1, label))
        .set()
        .ofMaxSize(12);
  }

  @Test
  void eachMentionTakesTheEarliestLayerThatItCan() {
    Span parent = new Span(0, 3, 0);
    Span equal = new Span(0, 3, 1);
    Span crossing = new Span(2, 4, 0);
    Span apart = new Span(5, 6, 0);
    Set<Span> all = Set.of(parent, equal, crossing, apart);

    assertThat(Layering.of(all, Direction.OUTSIDE_IN))
        .containsExactly(List.of(parent, apart), List.of(equal), List.of(crossing));
    assertThat(Layering.of(all, Direction.INSIDE_OUT))
        .containsExactly(List.of(apart, crossing), List.of(equal), List.of(parent));
  }

  @Test
  void seenTagsAreTheUnionOfEarlierPassesWithOutsideIncluded() {
    TagSet tags = new TagSet(Scheme.BIO, 1);
    List<List<int[]>> paths = List.of(List.of(), List.of(new int[] {1, 2}, new int[] {1, 0}));

    RowLists bits = SeenTags.of(paths, Sequences.ofLengths(1, 2), tags);

    assertThat(bits.offsets()).containsExactly(0, 1, 2, 4);
    assertThat(bits.indices()).containsExactly(3, 1, 2, 0);
  }
}

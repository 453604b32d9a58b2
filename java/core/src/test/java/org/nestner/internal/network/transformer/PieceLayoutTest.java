package org.nestner.internal.network.transformer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.nesting.Scheme;
import org.nestner.internal.nesting.Span;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.Window;
import org.nestner.internal.network.WordBatch;

class PieceLayoutTest {
  private static final int A = 3;
  private static final int B = 5;

  @Test
  void pieceIsReadFromTheWindowWhereItHasTheMostContext() {
    // Windows of six pieces share two.
    PieceBatch batch = lay(8, "a", "a", "a", "a", "a", "b", "b", "b");

    int first = RandomEncoder.FIRST;
    int last = RandomEncoder.LAST;
    assertThat(batch.ids()).containsExactly(first, A, A, A, A, A, B, last, first, A, B, B, B, last);
    assertThat(batch.positions()).containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5);
    assertThat(batch.wordRows(Pooling.FIRST).indices()).containsExactly(1, 2, 3, 4, 5, 10, 11, 12);
  }

  @Test
  void wordWithoutPiecesHasNoRows() {
    PieceBatch batch = lay(8, "abc", "\u200b", "a");

    assertThat(batch.wordRows(Pooling.LAST).offsets()).containsExactly(0, 1, 1, 2);
    assertThat(batch.wordRows(Pooling.LAST).indices()).containsExactly(3, 4);
    assertThat(batch.wordRows(Pooling.MEAN).indices()).containsExactly(1, 2, 3, 4);
  }

  @Test
  void everyPieceOfAWordGetsATagFromEachMentionOverIt() {
    TagSet tags = new TagSet(Scheme.BIOES, 2);
    List<Span> mentions = List.of(new Span(0, 2, 0), new Span(0, 1, 0), new Span(0, 1, 1));

    RowLists shown = lay(8, "ab", "a", "b").tagsOf(List.of(mentions), tags);

    assertThat(shown.offsets()).containsExactly(0, 0, 3, 6, 7, 7, 7);
    assertThat(shown.indices()).containsExactly(1, 4, 8, 1, 4, 8, 3);
  }

  @Test
  void onlyTheEndsOfAnEndlessWordAreRead() {
    assertThat(lay(64, "a".repeat(4000)).wordRows(Pooling.MEAN).indices()).hasSize(1024);
  }

  @Property(seed = "5", tries = 200)
  void readingsTileASentence(
      @ForAll @Size(min = 1, max = 80) List<@IntRange(min = 1, max = 30) Integer> costs,
      @ForAll @IntRange(min = 1, max = 300) int budget) {
    int owned = 0;
    for (Window window : Window.costingAtMost(budget, costs.size(), costs::get)) {
      assertThat(window.ownedFrom()).isEqualTo(owned).isGreaterThanOrEqualTo(window.from());
      assertThat(window.ownedTo()).isGreaterThan(owned).isLessThanOrEqualTo(window.to());
      if (window.to() > owned + 1) {
        assertThat(costs.subList(window.from(), window.to()).stream().mapToInt(c -> c).sum())
            .isLessThanOrEqualTo(budget);
      }
      owned = window.ownedTo();
    }
    assertThat(owned).isEqualTo(costs.size());
  }

  private static PieceBatch lay(int window, String... words) {
    return new RandomEncoder(window, false).layout().lay(WordBatch.of(List.of(List.of(words))));
  }
}

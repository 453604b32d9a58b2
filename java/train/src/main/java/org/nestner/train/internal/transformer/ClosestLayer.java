package org.nestner.train.internal.transformer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.nesting.Span;

/**
 * The greedy order's target: of the sets of mentions that do not overlap and leave no room for
 * another, the one with the highest overlap F1 against a prediction. Overlap F1 counts words, and a
 * word is right if both sides give it the same label. Ties go to more exact matches, then to more
 * mentions.
 *
 * <p>F1 is a ratio, so Dinkelbach's method applies: find the set that beats the best ratio so far
 * by the most, which is a longest path through the mentions, until none beats it.
 */
final class ClosestLayer {
  /** A set of mentions, as a list linked from right to left, with its totals. */
  private record Chain(
      @Nullable Chain before, @Nullable Span last, int shared, int words, int exact, int size) {
    static final Chain EMPTY = new Chain(null, null, 0, 0, 0, 0);

    int end() {
      return last == null ? 0 : last.end();
    }
  }

  private final List<Span> candidates;
  private final Collection<Span> predicted;
  private final int predictedWords;

  private ClosestLayer(Collection<Span> candidates, Collection<Span> predicted) {
    this.candidates = candidates.stream().sorted().toList();
    this.predicted = predicted;
    this.predictedWords = predicted.stream().mapToInt(Span::length).sum();
  }

  /** The predicted mentions must not overlap each other. */
  static List<Span> of(Collection<Span> candidates, Collection<Span> predicted) {
    return new ClosestLayer(candidates, predicted).solve();
  }

  private List<Span> solve() {
    Chain best = bestAgainst(0, 1);
    Chain previous;
    do {
      previous = best;
      best = bestAgainst(previous.shared(), total(previous));
    } while (best.shared() * total(previous) > previous.shared() * total(best));
    Deque<Span> layer = new ArrayDeque<>();
    for (Chain chain = best; chain.last() != null; chain = requireNonNull(chain.before())) {
      layer.push(chain.last());
    }
    return List.copyOf(layer);
  }

  /** F1 is twice the shared words over this. */
  private long total(Chain chain) {
    return (long) chain.words() + predictedWords;
  }

  private Chain bestAgainst(long shared, long total) {
    Comparator<Chain> merit =
        Comparator.<Chain>comparingLong(chain -> chain.shared() * total - shared * chain.words())
            .thenComparingInt(Chain::exact)
            .thenComparingInt(Chain::size);
    // The best chain that ends with each mention, and where the first mention after it can end.
    List<Map.Entry<Chain, Integer>> chains = new ArrayList<>();
    chains.add(Map.entry(Chain.EMPTY, earliestEndFrom(0)));
    for (Span span : candidates) {
      chains.stream()
          .filter(open -> open.getKey().end() <= span.start() && span.start() < open.getValue())
          .map(Map.Entry::getKey)
          .max(merit)
          .ifPresent(
              chain -> chains.add(Map.entry(extended(chain, span), earliestEndFrom(span.end()))));
    }
    return chains.stream()
        .filter(open -> open.getValue() == Integer.MAX_VALUE)
        .map(Map.Entry::getKey)
        .max(merit)
        .orElseThrow();
  }

  private int earliestEndFrom(int position) {
    return candidates.stream()
        .filter(span -> span.start() >= position)
        .mapToInt(Span::end)
        .min()
        .orElse(Integer.MAX_VALUE);
  }

  private Chain extended(Chain chain, Span span) {
    int shared = 0;
    for (Span other : predicted) {
      if (other.label() == span.label() && other.overlaps(span)) {
        shared += Math.min(other.end(), span.end()) - Math.max(other.start(), span.start());
      }
    }
    return new Chain(
        chain,
        span,
        chain.shared() + shared,
        chain.words() + span.length(),
        chain.exact() + (predicted.contains(span) ? 1 : 0),
        chain.size() + 1);
  }
}

package org.nestner.train.internal.policy;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.nestner.corpus.Score;
import org.nestner.internal.nesting.Candidate;
import org.nestner.internal.nesting.History;
import org.nestner.internal.nesting.Span;
import org.nestner.train.internal.data.Example;

/**
 * Both taggers' candidates for some sentences, each marked right or wrong.
 *
 * @param gold how many gold mentions the sentences have
 * @param nestedGold how many of those lie strictly inside another
 */
public record GradedCandidates(List<Item> items, int gold, int nestedGold) {
  /** A candidate; {@code nested} says that it is a gold mention inside another. */
  public record Item(Candidate candidate, boolean right, boolean nested) {}

  /** Judges what each tagger found in each sentence. */
  public static GradedCandidates of(List<Example> examples, List<List<History>> byTagger) {
    List<Item> items = new ArrayList<>();
    int gold = 0;
    int nestedGold = 0;
    for (int i = 0; i < examples.size(); i++) {
      Set<Span> mentions = examples.get(i).mentions();
      Set<Span> nested = new HashSet<>(mentions);
      nested.removeIf(inner -> mentions.stream().noneMatch(outer -> outer.strictlyCovers(inner)));
      gold += mentions.size();
      nestedGold += nested.size();
      for (Candidate found :
          Candidate.merge(List.of(byTagger.get(0).get(i), byTagger.get(1).get(i)))) {
        items.add(new Item(found, mentions.contains(found.span()), nested.contains(found.span())));
      }
    }
    return new GradedCandidates(items, gold, nestedGold);
  }

  public Score score(Predicate<Candidate> accepts) {
    int correct = 0;
    int predicted = 0;
    for (Item item : items) {
      if (accepts.test(item.candidate())) {
        predicted++;
        correct += item.right() ? 1 : 0;
      }
    }
    return new Score(correct, predicted, gold);
  }

  public String summary(Predicate<Candidate> accepts) {
    Score score = score(accepts);
    long nested =
        items.stream().filter(item -> item.nested() && accepts.test(item.candidate())).count();
    return String.format(
        Locale.ROOT,
        "P %.2f R %.2f F1 %.2f, nested recall %.2f",
        100 * score.precision(),
        100 * score.recall(),
        100 * score.f1(),
        100 * new Score(nested, nested, nestedGold).recall());
  }
}

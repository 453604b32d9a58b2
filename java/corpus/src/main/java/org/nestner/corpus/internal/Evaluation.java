package org.nestner.corpus.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.nestner.NestnerException;

/** Strict scores, micro-averaged over each document's set of start, end and label. */
public final class Evaluation {
  private int documents;
  private Score overall = Score.ZERO;
  private long nestedGold;
  private long nestedFound;

  public void add(Collection<Annotation> goldMentions, Collection<Annotation> predictions) {
    Set<Annotation> gold = new HashSet<>(goldMentions);
    Set<Annotation> predicted = new HashSet<>(predictions);
    documents++;
    overall = overall.plus(Score.of(predicted, gold));
    for (Annotation inner : nested(gold)) {
      nestedGold++;
      nestedFound += predicted.contains(inner) ? 1 : 0;
    }
  }

  /** Scores documents against others that must say the same, position by position. */
  public void addPaired(List<Document> gold, List<Document> predicted) {
    if (gold.size() != predicted.size()) {
      throw new NestnerException(
          "The gold data has %s documents, but the predictions have %s. They are paired by position."
              .formatted(gold.size(), predicted.size()));
    }
    for (int i = 0; i < gold.size(); i++) {
      if (!gold.get(i).content().equals(predicted.get(i).content())) {
        throw new InputException(
            predicted.get(i).origin(),
            "its text or tokens differ from those of " + gold.get(i).origin());
      }
      add(gold.get(i).annotations(), predicted.get(i).annotations());
    }
  }

  public int documents() {
    return documents;
  }

  public Score overall() {
    return overall;
  }

  /** Its recall is that of the gold mentions that lie strictly inside another. */
  public Score nested() {
    return new Score(nestedFound, nestedFound, nestedGold);
  }

  private static List<Annotation> nested(Set<Annotation> gold) {
    List<Annotation> ordered = new ArrayList<>(gold);
    ordered.sort(Annotation.OUTER_FIRST);
    List<Annotation> nested = new ArrayList<>();
    Annotation furthest = null;
    for (Annotation annotation : ordered) {
      if (furthest == null || annotation.end() > furthest.end()) {
        furthest = annotation;
      } else if (furthest.strictlyCovers(annotation)) {
        nested.add(annotation);
      }
    }
    return nested;
  }
}

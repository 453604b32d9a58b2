package org.nestner.corpus.internal.score;

import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.nestner.corpus.internal.Score;

/** Strict scores, micro-averaged over each document's set of start, end and label. */
public final class Evaluation {
  private final SortedMap<String, Score> byLabel = new TreeMap<>();
  private final SortedMap<Integer, Score> byDepth = new TreeMap<>();
  private final Map<Mistake.Kind, Long> mistakes = new EnumMap<>(Mistake.Kind.class);
  private long documents;
  private PolEval polEval = PolEval.ZERO;

  /** Counts one document, and returns its mistakes. */
  public List<Mistake> add(Comparison comparison) {
    documents++;
    Depths.of(comparison)
        .forEach(
            (mention, depth) -> {
              int isGold = comparison.gold().contains(mention) ? 1 : 0;
              int isPredicted = comparison.predicted().contains(mention) ? 1 : 0;
              Score score = new Score(isGold & isPredicted, isPredicted, isGold);
              byLabel.merge(mention.label(), score, Score::plus);
              byDepth.merge(depth, score, Score::plus);
            });
    polEval = polEval.plus(PolEval.of(comparison));
    List<Mistake> found = Mistake.of(comparison);
    found.forEach(mistake -> mistakes.merge(mistake.kind(), 1L, Long::sum));
    return found;
  }

  public long documents() {
    return documents;
  }

  public Score overall() {
    return sum(byDepth.values());
  }

  /** Its recall is that of the gold mentions that lie strictly inside another. */
  public Score nested() {
    return sum(byDepth.tailMap(2).values());
  }

  public SortedMap<String, Score> byLabel() {
    return Collections.unmodifiableSortedMap(byLabel);
  }

  public SortedMap<Integer, Score> byDepth() {
    return Collections.unmodifiableSortedMap(byDepth);
  }

  public PolEval polEval() {
    return polEval;
  }

  public long mistakes(Mistake.Kind kind) {
    return mistakes.getOrDefault(kind, 0L);
  }

  private static Score sum(Collection<Score> scores) {
    return scores.stream().reduce(Score.ZERO, Score::plus);
  }
}

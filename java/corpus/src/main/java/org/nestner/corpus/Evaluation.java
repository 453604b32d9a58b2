package org.nestner.corpus;

import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Strict scores, micro-averaged over each document's set of start, end and label. It keeps only
 * counts, so a corpus of any size takes little memory. It is not thread-safe.
 */
public final class Evaluation {
  private final SortedMap<String, Score> byLabel = new TreeMap<>();
  private final SortedMap<Integer, Score> byDepth = new TreeMap<>();
  private final Map<MistakeKind, Long> mistakes = new EnumMap<>(MistakeKind.class);
  private long documents;
  private PolEval polEval = PolEval.ZERO;

  /** Starts with no documents. */
  public Evaluation() {}

  /**
   * Counts one document, and returns its own score.
   *
   * @throws org.nestner.NestnerException unless the two {@linkplain Document#saysTheSameAs say the
   *     same}
   */
  public Score add(Document gold, Document predicted) {
    Comparison comparison = Comparison.of(gold, predicted);
    add(comparison);
    return comparison.strict();
  }

  void add(Comparison comparison) {
    documents++;
    comparison
        .depths()
        .forEach(
            (mention, depth) -> {
              int isGold = comparison.gold().contains(mention) ? 1 : 0;
              int isPredicted = comparison.predicted().contains(mention) ? 1 : 0;
              Score score = new Score(isGold & isPredicted, isPredicted, isGold);
              byLabel.merge(mention.label(), score, Score::plus);
              byDepth.merge(depth, score, Score::plus);
            });
    polEval = polEval.plus(PolEval.of(comparison));
    Mistake.of(comparison).forEach(mistake -> mistakes.merge(mistake.kind(), 1L, Long::sum));
  }

  /** How many documents were counted. */
  public long documents() {
    return documents;
  }

  /** Over all annotations. */
  public Score overall() {
    return sum(byDepth.values());
  }

  /** Its recall is that of the gold mentions that lie strictly inside another. */
  public Score nested() {
    return sum(byDepth.tailMap(2).values());
  }

  /** For each label of either side. */
  public SortedMap<String, Score> byLabel() {
    return Collections.unmodifiableSortedMap(byLabel);
  }

  /** For each depth, where 1 is outermost. */
  public SortedMap<Integer, Score> byDepth() {
    return Collections.unmodifiableSortedMap(byDepth);
  }

  /** PolEval 2018's more lenient scores. */
  public PolEval polEval() {
    return polEval;
  }

  /** How many mistakes of a kind were made. */
  public long mistakes(MistakeKind kind) {
    return mistakes.getOrDefault(kind, 0L);
  }

  private static Score sum(Collection<Score> scores) {
    return scores.stream().reduce(Score.ZERO, Score::plus);
  }
}

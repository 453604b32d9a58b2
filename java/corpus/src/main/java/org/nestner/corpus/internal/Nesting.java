package org.nestner.corpus.internal;

import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;

/** The limit on depth, since scoring and drawing take time with its square. */
public final class Nesting {
  private static final int DEEPEST = 1000;

  private Nesting() {}

  /** What is wrong with annotations that are in order of their starts, if anything. */
  public static Optional<String> problem(List<StoredAnnotation> annotations) {
    Queue<Integer> openEnds = new PriorityQueue<>();
    for (StoredAnnotation annotation : annotations) {
      while (!openEnds.isEmpty() && openEnds.element() <= annotation.start()) {
        openEnds.remove();
      }
      openEnds.add(annotation.end());
      if (openEnds.size() > DEEPEST) {
        return Optional.of(
            "its mentions nest or overlap more than " + DEEPEST + " deep, the limit");
      }
    }
    return Optional.empty();
  }
}

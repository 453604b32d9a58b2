package org.nestner.corpus.internal.score;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.nestner.corpus.internal.Annotation;

/**
 * A mention's depth is one more than the longest chain of gold mentions strictly around it. Judging
 * predictions by the gold nesting too gives a correct one a single depth, so that the rows add up.
 */
final class Depths {
  private Depths() {}

  /** The depth of every mention that is gold or predicted. */
  static Map<Annotation, Integer> of(Comparison comparison) {
    Map<Annotation, Integer> depths = new HashMap<>();
    Map<Annotation, Integer> openGold = new HashMap<>();
    for (Annotation mention :
        Stream.concat(comparison.gold().stream(), comparison.predicted().stream())
            .distinct()
            .sorted(Annotation.OUTER_FIRST)
            .toList()) {
      openGold.keySet().removeIf(outer -> outer.end() < mention.start());
      int depth = 1;
      for (Map.Entry<Annotation, Integer> outer : openGold.entrySet()) {
        if (outer.getKey().strictlyCovers(mention)) {
          depth = Math.max(depth, outer.getValue() + 1);
        }
      }
      depths.put(mention, depth);
      if (comparison.gold().contains(mention)) {
        openGold.put(mention, depth);
      }
    }
    return depths;
  }
}

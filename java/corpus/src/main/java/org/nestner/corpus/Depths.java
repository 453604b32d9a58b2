package org.nestner.corpus;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** A mention's depth is one more than the longest chain of mentions strictly around it. */
final class Depths {
  private Depths() {}

  /**
   * The depth of every gold mention among the gold ones, and of every wrong prediction among the
   * predictions. So each mention has a single depth, and the counts by depth add up.
   */
  static Map<Annotation, Integer> of(Comparison comparison) {
    Map<Annotation, Integer> depths = among(comparison.predicted());
    depths.putAll(among(comparison.gold()));
    return depths;
  }

  private static Map<Annotation, Integer> among(Set<Annotation> mentions) {
    Map<Annotation, Integer> depths = new HashMap<>();
    Map<Annotation, Integer> open = new HashMap<>();
    for (Annotation mention : mentions.stream().sorted(Annotation.OUTER_FIRST).toList()) {
      open.keySet().removeIf(outer -> outer.end() < mention.start());
      int depth = 1;
      for (Map.Entry<Annotation, Integer> outer : open.entrySet()) {
        if (outer.getKey().strictlyCovers(mention)) {
          depth = Math.max(depth, outer.getValue() + 1);
        }
      }
      depths.put(mention, depth);
      open.put(mention, depth);
    }
    return depths;
  }
}

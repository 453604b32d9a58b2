package org.nestner.internal.nesting;

import java.util.ArrayList;
import java.util.List;

/** Finds each span's parent: the shortest earlier span that covers it, the latest on a tie. */
public final class Parents {
  public static final int NONE = -1;

  private Parents() {}

  /** The index of each span's parent, or {@link #NONE}. The spans must be in natural order. */
  public static int[] of(List<Span> spans) {
    int[] parents = new int[spans.size()];
    List<Integer> open = new ArrayList<>();
    for (int i = 0; i < parents.length; i++) {
      Span span = spans.get(i);
      open.removeIf(earlier -> spans.get(earlier).end() <= span.start());
      int parent = NONE;
      for (int earlier : open) {
        Span outer = spans.get(earlier);
        if (outer.covers(span)
            && (parent == NONE || outer.length() <= spans.get(parent).length())) {
          parent = earlier;
        }
      }
      parents[i] = parent;
      open.add(i);
    }
    return parents;
  }
}

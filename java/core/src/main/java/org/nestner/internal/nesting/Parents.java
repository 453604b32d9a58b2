package org.nestner.internal.nesting;

import java.util.List;

/** Finds each span's parent: the shortest earlier span that covers it, the latest on a tie. */
public final class Parents {
  public static final int NONE = -1;

  private Parents() {}

  /** The index of each span's parent, or {@link #NONE}. The spans must be in natural order. */
  public static int[] of(List<Span> spans) {
    int[] parents = new int[spans.size()];
    int[] open = new int[spans.size()];
    int count = 0;
    for (int i = 0; i < parents.length; i++) {
      Span span = spans.get(i);
      int parent = NONE;
      int shortest = Integer.MAX_VALUE;
      int from = count;
      // A span that starts further back is too long to be the parent.
      for (; from > 0 && span.end() - spans.get(open[from - 1]).start() < shortest; from--) {
        Span outer = spans.get(open[from - 1]);
        if (outer.covers(span) && outer.length() < shortest) {
          parent = open[from - 1];
          shortest = outer.length();
        }
      }
      int kept = from;
      for (; from < count; from++) {
        if (spans.get(open[from]).end() > span.start()) {
          open[kept++] = open[from];
        }
      }
      parents[i] = parent;
      open[kept] = i;
      count = kept + 1;
    }
    return parents;
  }
}

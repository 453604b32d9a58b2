package org.nestner.internal.nesting;

import java.util.List;

/** Another library's way of reading spans from tags. Its tags keep that library's order. */
public interface SpanRules {
  int size();

  /** The spans of any sequence of tags, well-formed or not. */
  List<Span> decode(int[] tags);
}

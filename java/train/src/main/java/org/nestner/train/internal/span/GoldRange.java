package org.nestner.train.internal.span;

import java.util.ArrayList;
import java.util.List;
import org.nestner.internal.nesting.Span;
import org.nestner.train.internal.data.Example;

/** A range of words with all its gold labels, in rising order. */
record GoldRange(int start, int end, List<Integer> labels) {
  static List<GoldRange> of(Example example) {
    List<GoldRange> ranges = new ArrayList<>();
    for (Span span : example.mentions()) {
      if (ranges.isEmpty() || !ranges.get(ranges.size() - 1).isRangeOf(span)) {
        ranges.add(new GoldRange(span.start(), span.end(), new ArrayList<>(1)));
      }
      ranges.get(ranges.size() - 1).labels().add(span.label());
    }
    return ranges;
  }

  private boolean isRangeOf(Span span) {
    return start == span.start() && end == span.end();
  }
}

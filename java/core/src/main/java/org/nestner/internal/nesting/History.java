package org.nestner.internal.nesting;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.nestner.internal.backend.Decoded;

/** What one tagger has said about one sentence so far. */
public final class History {
  private final List<int[]> paths = new ArrayList<>(4);
  private final SortedMap<Span, Finding> found = new TreeMap<>();

  /** The tags of each earlier pass. */
  public List<int[]> paths() {
    return paths;
  }

  /** Every mention of the earlier passes, in natural order. */
  public SortedMap<Span, Finding> found() {
    return found;
  }

  /** Records a pass, whose rows for this sentence are given, and says whether anything was new. */
  public boolean add(TagSet tags, Decoded decoded, int fromRow, int toRow) {
    int[] path = Arrays.copyOfRange(decoded.tags(), fromRow, toRow);
    paths.add(path);
    Overflow.requireNumber(decoded.confidences()[fromRow]);
    int known = found.size();
    for (Span span : tags.decode(path)) {
      double total = 0;
      for (int word = span.start(); word < span.end(); word++) {
        total += decoded.confidences()[fromRow + word];
      }
      // Rounding can pass 1.
      float confidence = (float) Math.min(1, total / span.length());
      found.putIfAbsent(span, new Finding(confidence, paths.size()));
    }
    return found.size() > known;
  }
}

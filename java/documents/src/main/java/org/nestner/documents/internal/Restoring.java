package org.nestner.documents.internal;

import java.util.ArrayList;
import java.util.List;
import org.nestner.documents.internal.format.Context;
import org.nestner.documents.internal.format.Edit;
import org.nestner.documents.internal.format.Value;
import org.nestner.redact.Mapping;

/** Puts the originals back into records. */
record Restoring(Mapping mapping) implements Rewriting {
  @Override
  public Result rewrite(List<List<Value>> records) {
    Result result = new Result();
    records.forEach(values -> values.forEach(value -> result.edits().put(value, edits(value))));
    return result;
  }

  @Override
  public Context.Purpose purpose() {
    return Context.Purpose.RESTORING;
  }

  @Override
  public boolean isSequential() {
    return false;
  }

  /** Each piece between markup is restored alone, so that nothing moves across a tag. */
  private List<Edit> edits(Value value) {
    List<Edit> edits = new ArrayList<>();
    for (int start = 0, end; start < value.text().length(); start = end) {
      end = value.endOfPiece(start);
      String piece = value.text().substring(start, end);
      String restored = mapping.restore(piece);
      if (!restored.equals(piece)) {
        edits.add(difference(start, piece, restored));
      }
    }
    return edits;
  }

  /** It takes in a character of the old text, since only those have a place in the source. */
  private static Edit difference(int offset, String old, String restored) {
    int most = Math.min(old.length() - 1, restored.length());
    int same = 0;
    while (same < most && old.charAt(same) == restored.charAt(same)) {
      same++;
    }
    same -= same > 0 && Character.isHighSurrogate(old.charAt(same - 1)) ? 1 : 0;
    int tail = 0;
    while (same + tail < most
        && old.charAt(old.length() - 1 - tail) == restored.charAt(restored.length() - 1 - tail)) {
      tail++;
    }
    tail -= tail > 0 && Character.isLowSurrogate(old.charAt(old.length() - tail)) ? 1 : 0;
    return new Edit(
        offset + same,
        offset + old.length() - tail,
        restored.substring(same, restored.length() - tail));
  }
}

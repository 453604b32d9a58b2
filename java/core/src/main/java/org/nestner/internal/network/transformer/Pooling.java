package org.nestner.internal.network.transformer;

import java.util.ArrayList;
import java.util.List;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;

/** How the states of a word's pieces become the word's. A word without pieces gets zeros. */
public enum Pooling {
  FIRST,
  LAST,
  /** The first and the last, side by side. */
  FIRST_LAST,
  MEAN;

  /** The width of a word's vector, given that of a piece's. */
  public int width(int pieceWidth) {
    return this == FIRST_LAST ? 2 * pieceWidth : pieceWidth;
  }

  /** For each of the parts that stand side by side, the rows that each word takes. */
  public List<RowLists> parts(PieceBatch batch) {
    return this == FIRST_LAST
        ? List.of(batch.wordRows(FIRST), batch.wordRows(LAST))
        : List.of(batch.wordRows(this));
  }

  /** One row for each word. */
  public Tensor pool(Workspace workspace, Tensor states, PieceBatch batch) {
    List<Lookup> lookups = new ArrayList<>();
    for (RowLists part : parts(batch)) {
      lookups.add(Lookup.of(states, part).shifted(lookups.size() * states.width()));
    }
    return workspace.gather(lookups);
  }
}

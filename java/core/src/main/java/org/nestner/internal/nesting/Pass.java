package org.nestner.internal.nesting;

import java.util.ArrayList;
import java.util.List;
import org.nestner.internal.backend.Sequences;

/**
 * The sentences of a batch that one pass reads: those that have not converged.
 *
 * @param members their numbers in the batch
 * @param sentences their bounds, packed anew
 * @param histories what the tagger has said about each
 */
@SuppressWarnings("ArrayRecordComponent")
public record Pass(int[] members, Sequences sentences, List<History> histories) {
  /** Selects some sentences of a batch, given the histories of all. */
  public static Pass of(Sequences batch, List<History> histories, int[] members) {
    int[] lengths = new int[members.length];
    List<History> selected = new ArrayList<>(members.length);
    for (int i = 0; i < members.length; i++) {
      lengths[i] = batch.length(members[i]);
      selected.add(histories.get(members[i]));
    }
    return new Pass(members, Sequences.ofLengths(lengths), selected);
  }

  /** For each row of this pass, its row in the whole batch. */
  public int[] rowsIn(Sequences batch) {
    int[] rows = new int[sentences.rows()];
    int at = 0;
    for (int member : members) {
      for (int row = batch.start(member); row < batch.end(member); row++) {
        rows[at++] = row;
      }
    }
    return rows;
  }
}

package org.nestner.internal.network;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Tensor;

/**
 * A row for each of some words, spread over several tensors.
 *
 * @param places for each word, its row, counting through the parts in order
 */
@SuppressWarnings("ArrayRecordComponent")
public record WordRows(List<Tensor> parts, int[] places) {
  /** One tensor with the rows in order. */
  public static WordRows of(Tensor rows) {
    return new WordRows(List.of(rows), IntStream.range(0, rows.rows()).toArray());
  }

  /** The lookups that, gathered, give the rows of these words. The caller may add to the list. */
  public List<Lookup> lookups(int[] words) {
    List<Lookup> lookups = new ArrayList<>(parts.size() + 1);
    int first = 0;
    for (Tensor part : parts) {
      int[] offsets = new int[words.length + 1];
      int[] rows = new int[words.length];
      int count = 0;
      for (int i = 0; i < words.length; i++) {
        int row = places[words[i]] - first;
        if (row >= 0 && row < part.rows()) {
          rows[count++] = row;
        }
        offsets[i + 1] = count;
      }
      lookups.add(Lookup.of(part, new RowLists(offsets, Arrays.copyOf(rows, count), false)));
      first += part.rows();
    }
    return lookups;
  }
}

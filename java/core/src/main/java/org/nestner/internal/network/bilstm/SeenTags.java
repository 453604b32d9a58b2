package org.nestner.internal.network.bilstm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.nesting.History;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.nesting.TagSet;

/**
 * What a tagger is told about its earlier passes: for each word one bit a tag, set if any pass gave
 * the word that tag, and a last bit that is set only on the first pass.
 *
 * <p>{@code O} has a bit too. Without it some passes would look alike, and even a perfect network
 * could not reach every mention.
 */
public final class SeenTags {
  private SeenTags() {}

  public static int bits(TagSet tags) {
    return tags.size() + 1;
  }

  /** The bits that are set for each word of a pass. */
  public static RowLists of(Pass pass, TagSet tags) {
    List<List<int[]>> paths = new ArrayList<>(pass.histories().size());
    for (History history : pass.histories()) {
      paths.add(history.paths());
    }
    return of(paths, pass.sentences(), tags);
  }

  /** The bits that are set for each word, given each sentence's earlier tag paths. */
  public static RowLists of(List<List<int[]>> paths, Sequences sentences, TagSet tags) {
    int mostPaths = 1;
    for (List<int[]> earlier : paths) {
      mostPaths = Math.max(mostPaths, earlier.size());
    }
    int[] offsets = new int[sentences.rows() + 1];
    int[] bits = new int[sentences.rows() * mostPaths];
    int count = 0;
    for (int sentence = 0; sentence < sentences.count(); sentence++) {
      List<int[]> earlier = paths.get(sentence);
      for (int word = 0; word < sentences.length(sentence); word++) {
        int first = count;
        if (earlier.isEmpty()) {
          bits[count++] = tags.size();
        }
        for (int[] path : earlier) {
          if (!contains(bits, first, count, path[word])) {
            bits[count++] = path[word];
          }
        }
        offsets[sentences.start(sentence) + word + 1] = count;
      }
    }
    return new RowLists(offsets, Arrays.copyOf(bits, count), false);
  }

  private static boolean contains(int[] values, int from, int to, int value) {
    for (int i = from; i < to; i++) {
      if (values[i] == value) {
        return true;
      }
    }
    return false;
  }
}

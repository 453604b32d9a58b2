package org.nestner.train.internal.bilstm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.TagSet;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.data.Layering;

/**
 * One pass of a perfect tagger over one sentence: teacher forcing.
 *
 * @param earlier the gold tags of the earlier passes
 * @param target the gold tags of this one
 */
@SuppressWarnings("ArrayRecordComponent")
record GoldPass(Direction direction, List<String> words, List<int[]> earlier, int[] target) {
  /** A pass for each layer and then, if there is any mention, one that repeats the last layer. */
  static List<GoldPass> of(Example example, Direction direction, TagSet tags) {
    List<int[]> paths =
        Layering.of(example.mentions(), direction).stream()
            .map(layer -> tags.encode(layer, example.words().size()))
            .toList();
    List<GoldPass> passes = new ArrayList<>();
    for (int pass = 0; pass < paths.size(); pass++) {
      passes.add(new GoldPass(direction, example.words(), paths.subList(0, pass), paths.get(pass)));
    }
    if (!example.mentions().isEmpty()) {
      passes.add(new GoldPass(direction, example.words(), paths, paths.get(paths.size() - 1)));
    }
    return passes;
  }

  /** Whether the right answer is to find nothing new. */
  boolean teachesStopping() {
    return !earlier.isEmpty() && Arrays.equals(target, earlier.get(earlier.size() - 1));
  }
}

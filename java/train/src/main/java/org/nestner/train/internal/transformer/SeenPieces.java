package org.nestner.train.internal.transformer;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.nestner.internal.tokenizer.Tokenizer;
import org.nestner.train.internal.data.Example;

/**
 * The rows of the word embeddings that a corpus uses. No other row ever gets a gradient, so
 * training only these gives the same weights, and spares the optimiser most of a large table.
 */
final class SeenPieces {
  private final int[] sortedIds;
  private final int width;

  SeenPieces(Tokenizer tokenizer, int width, Stream<Example> examples) {
    IntStream ofWords =
        examples
            .flatMap(example -> example.words().stream())
            .distinct()
            .flatMapToInt(word -> IntStream.of(tokenizer.wordIds(word)));
    IntStream specials =
        IntStream.concat(IntStream.of(tokenizer.before()), IntStream.of(tokenizer.after()));
    this.sortedIds = IntStream.concat(ofWords, specials).distinct().sorted().toArray();
    this.width = width;
  }

  int count() {
    return sortedIds.length;
  }

  /** Where pieces of the corpus are in the small table. */
  int[] rows(int[] ids) {
    return Arrays.stream(ids).map(id -> Arrays.binarySearch(sortedIds, id)).toArray();
  }

  float[] extract(float[] whole) {
    float[] small = new float[count() * width];
    for (int row = 0; row < count(); row++) {
      System.arraycopy(whole, sortedIds[row] * width, small, row * width, width);
    }
    return small;
  }

  /** A copy of the whole table, with the small one's rows in their places. */
  float[] merge(float[] whole, float[] small) {
    float[] merged = whole.clone();
    for (int row = 0; row < count(); row++) {
      System.arraycopy(small, row * width, merged, sortedIds[row] * width, width);
    }
    return merged;
  }
}

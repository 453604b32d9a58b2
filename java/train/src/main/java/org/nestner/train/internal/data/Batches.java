package org.nestner.train.internal.data;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Groups items of similar length, so that little of a padded batch is padding. */
public final class Batches {
  /** Lengths are blurred by up to this much, so that batches differ from epoch to epoch. */
  private static final double BLUR = 3;

  private Batches() {}

  public static <T> List<List<T>> sorted(List<T> items, ToDoubleFunction<T> length, int size) {
    double[] keys = items.stream().mapToDouble(length).toArray();
    List<T> ordered =
        IntStream.range(0, keys.length)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> keys[i]))
            .map(items::get)
            .toList();
    List<List<T>> batches = new ArrayList<>();
    for (int from = 0; from < ordered.size(); from += size) {
      batches.add(ordered.subList(from, Math.min(from + size, ordered.size())));
    }
    return batches;
  }

  public static <T> List<List<T>> shuffled(
      List<T> items, ToIntFunction<T> length, int size, SplittableRandom random) {
    List<List<T>> batches =
        sorted(items, item -> length.applyAsInt(item) + BLUR * random.nextDouble(), size);
    Collections.shuffle(batches, new Random(random.nextLong()));
    return batches;
  }
}

package org.nestner.corpus.internal.write;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.nestner.corpus.Annotation;

/** Stacks mentions in layers, counted from 0, so that none overlaps another in its layer. */
final class Layers {
  private Layers() {}

  /** Each annotation's layer, with a mention in a lower one than those inside it. */
  static int[] outerFirst(List<Annotation> annotations) {
    return stack(annotations, longestFirst(annotations));
  }

  /** Each annotation's layer, with a mention in a lower one than those around it. */
  static int[] innerFirst(List<Annotation> annotations) {
    return stack(annotations, longestFirst(annotations).reversed());
  }

  static int count(int[] layers) {
    return Arrays.stream(layers).max().orElse(-1) + 1;
  }

  private static Comparator<Integer> longestFirst(List<Annotation> annotations) {
    return Comparator.<Integer>comparingInt(i -> -annotations.get(i).length())
        .thenComparing(Comparator.naturalOrder());
  }

  private static int[] stack(List<Annotation> annotations, Comparator<Integer> order) {
    int[] layers = new int[annotations.size()];
    // The number of layers in use from each offset on.
    TreeMap<Integer, Integer> skyline = new TreeMap<>(Map.of(0, 0));
    for (int i : IntStream.range(0, layers.length).boxed().sorted(order).toList()) {
      int start = annotations.get(i).start();
      int end = Math.max(annotations.get(i).end(), start + 1);
      skyline.put(end, skyline.floorEntry(end).getValue());
      skyline.put(start, skyline.floorEntry(start).getValue());
      Collection<Integer> covered = skyline.subMap(start, end).values();
      layers[i] = Collections.max(covered);
      covered.clear();
      skyline.put(start, layers[i] + 1);
    }
    return layers;
  }
}

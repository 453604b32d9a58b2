package org.nestner.bench.peer;

import java.util.Arrays;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Sequences;

/** Lays packed sequences out in the rectangle that other runtimes need. */
final class Padding {
  private final Sequences sequences;
  private final long[] shape;
  private final int cells;
  private final int[] places;

  private Padding(Sequences sequences, boolean stepsFirst) {
    this.sequences = sequences;
    int count = sequences.count();
    int steps = sequences.longest();
    shape = stepsFirst ? new long[] {steps, count} : new long[] {count, steps};
    cells = steps * count;
    places = new int[sequences.rows()];
    for (int s = 0; s < count; s++) {
      for (int step = 0; step < sequences.length(s); step++) {
        places[sequences.start(s) + step] = stepsFirst ? step * count + s : s * steps + step;
      }
    }
  }

  static Padding forLstm(Sequences sequences) {
    return new Padding(sequences, true);
  }

  static Padding forAttention(Sequences sequences) {
    return new Padding(sequences, false);
  }

  Feed lengths() {
    int[] lengths = new int[sequences.count()];
    Arrays.setAll(lengths, sequences::length);
    return Feed.vector("lengths", lengths);
  }

  /** Where each packed row lies in the rectangle. */
  Feed places() {
    return Feed.vector("places", places);
  }

  /** Where some of the packed rows lie. */
  Feed places(int[] rows) {
    int[] chosen = new int[rows.length];
    Arrays.setAll(chosen, i -> places[rows[i]]);
    return Feed.vector("places", chosen);
  }

  Feed padded(String name, int[] values) {
    int[] padded = new int[cells];
    for (int row = 0; row < values.length; row++) {
      padded[places[row]] = values[row];
    }
    return Feed.of(name, padded, shape);
  }

  /** For each cell, how often its row's list holds each of {@code width} indices. */
  Feed counts(String name, RowLists lists, int width) {
    float[] counts = new float[cells * width];
    for (int row = 0; row < places.length; row++) {
      for (int i = lists.offsets()[row]; i < lists.offsets()[row + 1]; i++) {
        counts[places[row] * width + lists.indices()[i]]++;
      }
    }
    return Feed.of(name, counts, shape[0], shape[1], width);
  }
}

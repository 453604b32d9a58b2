package org.nestner.internal.simd;

import java.util.List;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workers;

/**
 * An LSTM layer. Threads take a direction each, and then groups of sequences. Weights too large for
 * a core's cache are instead divided among the threads at every step, since reading them is the
 * cost.
 */
final class PackedLstm implements Lstm {
  private static final long LARGEST_CACHED_BYTES = 2 << 20;

  private final int level;
  private final int format;
  private final int hidden;
  private final Directions directions;
  private final int blocks;
  private final long cellBytes;
  private final long directionBytes;
  private final long packed;

  PackedLstm(int level, int format, List<Matrix> recurrent, Directions directions, Arena arena) {
    this.level = level;
    this.format = format;
    this.directions = directions;
    int lanes = Native.lanes(level);
    hidden = recurrent.get(0).columns();
    blocks = (hidden - 1) / lanes + 1;
    cellBytes = (long) Float.BYTES * blocks * lanes;
    directionBytes = blocks * Native.blockBytes(level, format, hidden);
    packed = arena.block(directions.count() * directionBytes).address;
    for (int direction = 0; direction < directions.count(); direction++) {
      Native.packLstm(
          level,
          format,
          recurrent.get(direction).values(),
          hidden,
          packed + direction * directionBytes);
    }
  }

  @Override
  public int hidden() {
    return hidden;
  }

  @Override
  public Directions directions() {
    return directions;
  }

  Tensor run(List<Lookup> gates, Sequences sequences, Arena arena, Workers workers) {
    Tensor output = arena.tensor(sequences.rows(), outputs());
    int count = sequences.count();
    long cost = (long) sequences.rows() * GATES * outputs() * hidden;
    boolean byStep = directionBytes > LARGEST_CACHED_BYTES && workers.threads() > 1;
    int groups =
        byStep
            ? 1
            : Math.max(1, workers.parts(cost, directions.count() * count) / directions.count());
    int groupSize = (count - 1) / groups + 1;
    int units = directions.count() * groups;
    int slices = byStep ? Math.min(workers.threads(), blocks) : 1;
    try (Arena.Block runs = arena.copyOf(runs(sequences, groups, groupSize));
        Arena.Block plan = arena.copyOf(GatherPlan.of(gates));
        Arena.Shares cells = arena.shares(units, groupSize * cellBytes);
        Arena.Shares scratch =
            arena.shares(
                units * slices, Native.lstmScratchBytes(level, format, hidden, groupSize))) {
      int steps = sequences.longest();
      int stride = byStep ? 1 : steps;
      for (int step = 0; step < steps; step += stride) {
        int from = step;
        workers.runParts(
            units * slices,
            part -> {
              int unit = part / slices;
              int direction = unit / groups;
              Native.lstm(
                  level,
                  format,
                  packed + direction * directionBytes,
                  hidden,
                  Workers.boundary(blocks, part % slices, slices),
                  Workers.boundary(blocks, part % slices + 1, slices),
                  from,
                  from + stride,
                  runs.address + 2L * Integer.BYTES * groupSize * (unit % groups),
                  groupSize,
                  directions.isBackward(direction),
                  plan.address,
                  gates.size(),
                  direction * GATES * hidden,
                  NativeTensor.address(output, 0, direction * hidden),
                  outputs(),
                  cells.of(unit),
                  scratch.of(part));
            });
      }
    }
    return output;
  }

  /**
   * Each group's pairs of first row and length, longest first and ending in empty ones. Sequences
   * are dealt out in turn, so that the groups get about equal work.
   */
  private static int[] runs(Sequences sequences, int groups, int groupSize) {
    int[] order = sequences.longestFirst();
    int[] pairs = new int[2 * groups * groupSize];
    for (int rank = 0; rank < order.length; rank++) {
      int at = 2 * (rank % groups * groupSize + rank / groups);
      pairs[at] = sequences.start(order[rank]);
      pairs[at + 1] = sequences.length(order[rank]);
    }
    return pairs;
  }
}

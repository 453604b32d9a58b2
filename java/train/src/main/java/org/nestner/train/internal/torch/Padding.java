package org.nestner.train.internal.torch;

import org.bytedeco.pytorch.Tensor;
import org.nestner.internal.backend.Sequences;

/**
 * Moves between packed rows and the padded, time-major layout. Padding follows a sequence's last
 * step in either direction, so it never reaches a real output.
 */
public final class Padding {
  private final Sequences sequences;
  private final int steps;

  public Padding(Sequences sequences) {
    this.sequences = sequences;
    this.steps = sequences.longest();
  }

  public int count() {
    return sequences.count();
  }

  public Sequences sequences() {
    return sequences;
  }

  /** {@code [rows, width]} to {@code [steps, sequences, width]}. */
  public Tensor pad(Tensor packed, boolean backward) {
    long[] rows = new long[steps * count()];
    sample(backward, (sequence, row, slot) -> rows[slot] = row);
    return select(packed, rows).view(steps, count(), -1);
  }

  /** The inverse of {@link #pad}. */
  public Tensor pack(Tensor padded, boolean backward) {
    long[] slots = new long[sequences.rows()];
    sample(backward, (sequence, row, slot) -> slots[row] = slot);
    return select(padded.flatten(0, 1), slots);
  }

  /** Each sequence's last step, from the padded layout. */
  public Tensor lastSteps(Tensor padded) {
    long[] slots = new long[count()];
    sample(false, (sequence, row, slot) -> slots[sequence] = slot);
    return select(padded.flatten(0, 1), slots);
  }

  /** Repeats one row a sequence for all of that sequence's rows. */
  public Tensor forEachRow(Tensor bySequence) {
    long[] owners = new long[sequences.rows()];
    sample(false, (sequence, row, slot) -> owners[row] = sequence);
    return select(bySequence, owners);
  }

  private static Tensor select(Tensor source, long[] rows) {
    return source.index_select(0, Torch.beside(source, Torch.of(rows)));
  }

  private interface Visitor {
    void sample(int sequence, int row, int slot);
  }

  private void sample(boolean backward, Visitor visitor) {
    for (int i = 0; i < count(); i++) {
      for (int step = 0; step < sequences.length(i); step++) {
        int row = backward ? sequences.end(i) - 1 - step : sequences.start(i) + step;
        visitor.sample(i, row, step * count() + i);
      }
    }
  }
}

package org.nestner.internal.backend;

import java.util.Arrays;

/** The bounds of one or more non-empty sequences whose rows are packed end to end. */
public final class Sequences {
  private final int[] bounds;

  private Sequences(int[] bounds) {
    this.bounds = bounds;
  }

  public static Sequences ofLengths(int... lengths) {
    Shapes.requirePositive("sequences", lengths.length);
    int[] bounds = new int[lengths.length + 1];
    for (int i = 0; i < lengths.length; i++) {
      Shapes.requirePositive("sequence length", lengths[i]);
      bounds[i + 1] = Math.addExact(bounds[i], lengths[i]);
    }
    return new Sequences(bounds);
  }

  public int count() {
    return bounds.length - 1;
  }

  public int rows() {
    return bounds[count()];
  }

  public int start(int sequence) {
    return bounds[sequence];
  }

  public int end(int sequence) {
    return bounds[sequence + 1];
  }

  public int length(int sequence) {
    return end(sequence) - start(sequence);
  }

  public int longest() {
    int longest = 0;
    for (int i = 0; i < count(); i++) {
      longest = Math.max(longest, length(i));
    }
    return longest;
  }

  /** The {@code count() + 1} row offsets. The array is shared: do not change it. */
  public int[] bounds() {
    return bounds;
  }

  /** Sequence numbers, longest first, so that those still running at any step are a prefix. */
  public int[] longestFirst() {
    long[] keys = new long[count()];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = ((long) -length(i) << Integer.SIZE) | i;
    }
    Arrays.sort(keys);
    int[] order = new int[keys.length];
    for (int i = 0; i < keys.length; i++) {
      order[i] = (int) keys[i];
    }
    return order;
  }
}

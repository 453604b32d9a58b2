package org.nestner.internal.backend;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.TreeSet;

/**
 * Recycles a workspace's native or device memory, so that steady-state inference allocates none.
 * Sizes are rounded up to powers of two, and the block freed last, which is warm in cache, is
 * reused first. Not thread-safe.
 */
public final class BlockPool implements Allocator, AutoCloseable {
  private static final int SMALLEST_CLASS = 12;

  private final Allocator source;
  private final List<Deque<Long>> spare = new ArrayList<>();

  public BlockPool(Allocator source) {
    this.source = source;
    for (int sizeClass = 0; sizeClass < Long.SIZE; sizeClass++) {
      spare.add(new ArrayDeque<>(0));
    }
  }

  @Override
  public long allocate(long bytes) {
    int sizeClass = sizeClass(bytes);
    Long address = spare.get(sizeClass).pollFirst();
    return address != null ? address : source.allocate(1L << sizeClass);
  }

  @Override
  public void free(long address, long bytes) {
    spare.get(sizeClass(bytes)).addFirst(address);
  }

  /** Gives every block that is not in use back to the source. */
  @Override
  public void close() {
    for (int sizeClass = 0; sizeClass < spare.size(); sizeClass++) {
      Deque<Long> blocks = spare.get(sizeClass);
      while (!blocks.isEmpty()) {
        source.free(blocks.removeFirst(), 1L << sizeClass);
      }
    }
  }

  /** Makes the next allocations independent of the order in which blocks were freed. */
  public void sort() {
    spare.replaceAll(
        blocks -> blocks.size() < 2 ? blocks : new ArrayDeque<>(new TreeSet<>(blocks)));
  }

  private static int sizeClass(long bytes) {
    return Math.max(SMALLEST_CLASS, Long.SIZE - Long.numberOfLeadingZeros(Math.max(bytes, 1) - 1));
  }
}

package org.nestner.internal.simd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.nestner.internal.backend.Allocator;

/**
 * Memory that is NaN when new or freed and has NaN on both sides, so that a stray read spoils the
 * result, and a stray write fails when the block is freed.
 */
final class GuardedHeap implements Allocator {
  private static final int GUARD_BYTES = 1024;
  private static final int POISON = 0x7FC0BEEF;

  private final Map<Long, Long> live = new HashMap<>();
  private int allocations;

  @Override
  public long allocate(long bytes) {
    long start = NativeHeap.INSTANCE.allocate(bytes + 2 * GUARD_BYTES);
    poison(start, bytes + 2 * GUARD_BYTES);
    live.put(start + GUARD_BYTES, bytes);
    allocations++;
    return start + GUARD_BYTES;
  }

  @Override
  public void free(long address, long bytes) {
    assertThat(live.remove(address)).as("size of the freed block").isEqualTo(bytes);
    int[] guard = new int[GUARD_BYTES / Integer.BYTES];
    for (long start : new long[] {address - GUARD_BYTES, address + bytes}) {
      Native.read(start, guard, guard.length);
      assertThat(Arrays.stream(guard).allMatch(value -> value == POISON))
          .as("guard zone is intact")
          .isTrue();
    }
    poison(address, bytes);
    NativeHeap.INSTANCE.free(address - GUARD_BYTES, bytes + 2 * GUARD_BYTES);
  }

  int liveBlocks() {
    return live.size();
  }

  int allocations() {
    return allocations;
  }

  private static void poison(long address, long bytes) {
    int[] values = new int[(int) (bytes / Integer.BYTES)];
    Arrays.fill(values, POISON);
    Native.write(address, values, values.length);
  }
}

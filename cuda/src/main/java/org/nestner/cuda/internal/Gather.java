package org.nestner.cuda.internal;

import java.nio.IntBuffer;
import java.util.List;
import org.nestner.internal.backend.Lookup;

/** Queues a gather: one upload that describes all its lookups, and one launch. */
final class Gather {
  private static final int TERM_WORDS = 8;
  private static final int BLOCK_COLUMNS = 512;

  private Gather() {}

  static void run(
      List<Lookup> lookups, long output, int width, DeviceArena arena, DeviceQueue queue) {
    int rows = lookups.get(0).rows().count();
    try (DeviceTensor terms = arena.copyOf(encode(lookups))) {
      Grid grid = Kernel.GATHER.grid(rows, Grid.cover(width, BLOCK_COLUMNS), 1);
      queue.launch(Kernel.GATHER, grid, terms.address, lookups.size(), output, width);
    }
  }

  /** The {@code Term} structs of {@code gather.cu}, and then the lists that they point to. */
  private static int[] encode(List<Lookup> lookups) {
    int size = 0;
    for (Lookup lookup : lookups) {
      size += TERM_WORDS + lookup.rows().offsets().length + lookup.rows().indices().length;
    }
    IntBuffer terms = IntBuffer.allocate(size);
    IntBuffer lists = terms.duplicate().position(TERM_WORDS * lookups.size());
    for (Lookup lookup : lookups) {
      long source =
          DeviceTensor.address(lookup.source()) + DeviceTensor.bytes(1, lookup.sourceColumn());
      terms.put((int) source).put((int) (source >>> Integer.SIZE)).put(lookup.source().width());
      terms.put(lookup.column()).put(lookup.width()).put(lookup.rows().mean() ? 1 : 0);
      terms.put(lists.position());
      lists.put(lookup.rows().offsets());
      terms.put(lists.position());
      lists.put(lookup.rows().indices());
    }
    return terms.array();
  }
}

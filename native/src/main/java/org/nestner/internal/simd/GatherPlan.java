package org.nestner.internal.simd;

import java.nio.IntBuffer;
import java.util.List;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.RowLists;

/** Lays out a gather's lookups as the {@code plan} of {@code gather.h}. */
final class GatherPlan {
  private static final int LOOKUP_INTS = 8;

  private GatherPlan() {}

  static int[] of(List<Lookup> lookups) {
    int lists = LOOKUP_INTS * lookups.size();
    int size = lists;
    for (Lookup lookup : lookups) {
      size += lookup.rows().offsets().length + lookup.rows().indices().length;
    }
    IntBuffer plan = IntBuffer.allocate(size);
    for (Lookup lookup : lookups) {
      RowLists rows = lookup.rows();
      long source = NativeTensor.address(lookup.source(), 0, lookup.sourceColumn());
      int indices = lists + rows.offsets().length;
      plan.put((int) source).put((int) (source >>> Integer.SIZE)).put(lookup.source().width());
      plan.put(lookup.width())
          .put(lookup.column())
          .put(rows.mean() ? 1 : 0)
          .put(lists)
          .put(indices);
      plan.put(lists, rows.offsets()).put(indices, rows.indices());
      lists = indices + rows.indices().length;
    }
    return plan.array();
  }
}

// Builds some output rows from sums or means of source rows.
//
//   plan    one Lookup for each term, then the offsets and indices that they point to
//   output  [rows, stride]; columns that no lookup reaches become zero
//
// A row is finished before the next begins, so it is written in L1 however many terms it has.
#pragma once

#include "kernels.h"
#include "vec.h"

namespace nestner {
namespace {

// Written by Java's GatherPlan.
struct Lookup {
  const float* source;
  int32_t source_stride;
  int32_t width;
  int32_t column;
  int32_t mean;
  int32_t offsets_at;
  int32_t indices_at;
};
static_assert(sizeof(Lookup) == 8 * sizeof(int32_t));

// Visits, in order, each source row that an output row adds up, with the length of its list.
template <class Visit>
NESTNER_INLINE void ForEachSource(const int32_t* plan, int lookups, int row, Visit visit) {
  for (int term = 0; term < lookups; term++) {
    Lookup lookup = Load<Lookup>(plan + 8 * term);
    const int32_t* offsets = plan + lookup.offsets_at + row;
    for (int i = offsets[0]; i < offsets[1]; i++) {
      visit(lookup, lookup.source + int64_t{plan[lookup.indices_at + i]} * lookup.source_stride,
            offsets[1] - offsets[0]);
    }
  }
}

void AddScaled(const float* __restrict source, float share, int width, float* __restrict target) {
  for (int i = 0; i < width; i++) target[i] += share * source[i];
}

void Gather(const int32_t* plan, int lookups, Range rows, Rows<float> output) {
  for (int row = rows.from; row < rows.to; row++) {
    float* target = output.data + row * output.stride;
    int written = 0;
    ForEachSource(plan, lookups, row, [&](const Lookup& lookup, const float* source, int count) {
      // Most rows are plain copies, side by side.
      if (lookup.column == written && (count == 1 || !lookup.mean)) {
        __builtin_memcpy(target + written, source, sizeof(float) * lookup.width);
        written += lookup.width;
        return;
      }
      __builtin_memset(target + written, 0, sizeof(float) * (output.stride - written));
      written = output.stride;
      AddScaled(source, lookup.mean ? 1.f / count : 1.f, lookup.width, target + lookup.column);
    });
    __builtin_memset(target + written, 0, sizeof(float) * (output.stride - written));
  }
}

}  // namespace
}  // namespace nestner

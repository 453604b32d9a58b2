// Looks up, concatenates, sums or pools rows, all terms in one launch.
//
//   terms   [count]        followed in the same block of memory by their lists of rows
//   output  [rows, width]  f32, fully written; zero where no term reaches
//   grid    (rows, width / 512)
//
// A thread keeps its output columns in registers and adds the terms in order, so the output is
// written once, with no atomics. Reference: RowOperations.addRows.
#include "common.cuh"

namespace nestner::gathering {

constexpr int kThreads = 128;
constexpr int kColumnsEach = 4;

// Written by Gather.java.
struct Term {
  const float* source;  // the first column to read, in row 0
  int source_width;
  int column;
  int width;
  int mean;
  int offsets;  // where the lists are, in 32-bit words from `terms`
  int indices;
};
static_assert(sizeof(Term) == 32);

KERNEL(gather, kThreads, const Term* __restrict__ terms, int count, float* __restrict__ output,
       int width) {
  const int* words = reinterpret_cast<const int*>(terms);
  const int row = blockIdx.x;
  const int first = blockIdx.y * kThreads * kColumnsEach + threadIdx.x;
  float sums[kColumnsEach] = {};
  for (int t = 0; t < count; ++t) {
    const Term term = terms[t];
    const int from = words[term.offsets + row];
    const int to = words[term.offsets + row + 1];
    const float share = term.mean ? 1.0f / (to - from) : 1.0f;
    for (int entry = from; entry < to; ++entry) {
      const float* source = term.source + size_t(words[term.indices + entry]) * term.source_width;
#pragma unroll
      for (int i = 0; i < kColumnsEach; ++i) {
        const int column = first + i * kThreads - term.column;
        if (column >= 0 && column < term.width) sums[i] += share * source[column];
      }
    }
  }
#pragma unroll
  for (int i = 0; i < kColumnsEach; ++i) {
    const int column = first + i * kThreads;
    if (column < width) output[size_t(row) * width + column] = sums[i];
  }
}

}  // namespace nestner::gathering

// The score of each span for each of its sequence's labels, in f32.
//
//   grid (sequences * longest sequence): a block for each first word, and a warp for each score
//
// Workspace.java has the shapes. Reference: RowOperations.spanScores.
#include "common.cuh"

namespace nestner::span_scoring {

constexpr int kThreads = 128;

// `bounds` has the row offsets of the sequences, in their own order.
KERNEL(span_scores, kThreads, const float* __restrict__ starts, const float* __restrict__ ends,
       const float* __restrict__ labels, float* __restrict__ output, const int* __restrict__ bounds,
       int longest_sequence, int width, int count, int longest) {
  const int sequence = blockIdx.x / longest_sequence;
  const int first = bounds[sequence] + blockIdx.x % longest_sequence;
  const int limit = bounds[sequence + 1];
  if (first >= limit) return;
  const float* start = starts + size_t(first) * width;
  for (int score = warp(); score < longest * count; score += kThreads / kWarpSize) {
    const int last = first + score / count;
    float sum = 0;
    if (last < limit) {
      const float* end = ends + size_t(last) * width;
      const float* label = labels + (size_t(sequence) * count + score % count) * (width + 1);
      for (int i = lane(); i < width; i += kWarpSize) {
        sum = fmaf(fmaxf(start[i] + end[i], 0), label[i], sum);
      }
      sum = warp_sum(sum) + label[width];
    }
    if (lane() == 0) output[size_t(first) * longest * count + score] = sum;
  }
}

}  // namespace nestner::span_scoring

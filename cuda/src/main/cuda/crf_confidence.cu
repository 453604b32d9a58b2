// For each row, the marginal probability of the label that the best path gave it.
//
//   emissions    [rows, tags]     f32
//   trellis      [3, rows, tags]  as crf_scan leaves it
//   groups       [tags]           i32; each tag's label
//   path         [rows]           i32
//   confidences  [rows]           f32
//   grid         (rows / 4)
//
// Rows are independent once the scans are done, so each gets a warp. Every row is normalised by its
// own total, which cancels what the scans subtracted. Reference: PlainCrf.
#include "common.cuh"

namespace nestner::marginals {

constexpr int kWarps = 4;
constexpr int kThreads = kWarps * kWarpSize;

KERNEL(crf_confidence, kThreads, const float* __restrict__ emissions,
       const float* __restrict__ trellis, const int* __restrict__ groups,
       const int* __restrict__ path, float* __restrict__ confidences, int rows, int tags) {
  const int row = blockIdx.x * kWarps + warp();
  if (row >= rows) return;
  const float* own = emissions + size_t(row) * tags;
  const float* forward = trellis + (size_t(rows) + row) * tags;
  const float* backward = forward + size_t(rows) * tags;
  const auto score = [&](int tag) { return forward[tag] + own[tag] + backward[tag]; };

  float largest = -INFINITY;
  for (int tag = lane(); tag < tags; tag += kWarpSize) largest = fmaxf(largest, score(tag));
  largest = warp_max(largest);

  const int group = groups[path[row]];
  float total = 0;
  float share = 0;
  for (int tag = lane(); tag < tags; tag += kWarpSize) {
    const float weight = fast_exp(score(tag) - largest);
    total += weight;
    if (groups[tag] == group) share += weight;
  }
  const float confidence = warp_sum(share) / warp_sum(total);
  if (lane() == 0) confidences[row] = confidence;
}

}  // namespace nestner::marginals

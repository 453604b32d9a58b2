// The three scans of a linear-chain CRF, side by side: Viterbi with its backtrace, forward, and
// backward.
//
//   emissions  [rows, tags]         f32
//   scores     [2, tags + 1, tags]  f32; the start scores over transitions[from][to], then the end
//                                   scores over transitions[to][from]
//   trellis    [3, rows, tags]      fully written but for Viterbi's first rows: i32 back pointers,
//                                   then f32 forward and backward scores without the row's emission
//   path       [rows]               i32; the lowest tag on a tie, and in range even for NaN
//   grid       (sequences, 3), any whole number of warps, 2 * tags floats of shared memory
//
// A thread owns a tag, so transitions are read coalesced and a step needs one barrier. Scores stay
// logarithms, because forbidden moves can leave only paths whose probability would underflow; each
// step subtracts the last one's largest, so f32 is enough at any length. Reference: PlainCrf.
#include "common.cuh"

namespace nestner::scanning {

constexpr int kMostThreads = 512;

enum Scan { kViterbi, kForward, kBackward };

struct Arrival {
  float score;  // of the best way in
  int from;
  float level;  // the largest of the last step's scores
};

DEVICE Arrival best_arrival(const float* last, const float* moves, int tags, int stride) {
  Arrival best = {-INFINITY, 0, -INFINITY};
#pragma unroll 8
  for (int from = 0; from < tags; ++from) {
    const float score = last[from] + moves[from * stride];
    if (score > best.score) {
      best.score = score;
      best.from = from;
    }
    best.level = fmaxf(best.level, last[from]);
  }
  return best;
}

// What all ways in add to the best one.
DEVICE float log_of_all_arrivals(const float* last, const float* moves, int tags, float best) {
  if (best == -INFINITY) return 0;
  float total = 0;
#pragma unroll 8
  for (int from = 0; from < tags; ++from) total += fast_exp(last[from] + moves[from * tags] - best);
  return logf(total);
}

KERNEL(crf_scan, kMostThreads, const float* __restrict__ emissions,
       const float* __restrict__ scores, const Span* __restrict__ spans, float* trellis,
       int* __restrict__ path, int rows, int tags) {
  const Span span = spans[blockIdx.x];
  const Scan scan = Scan(blockIdx.y);
  const float* ends = scores + (tags + 1) * tags;
  const float* firsts = scan == kBackward ? ends : scores;
  const float* moves = firsts + tags;
  float* results = trellis + size_t(scan) * rows * tags;
  int* pointers = reinterpret_cast<int*>(results);
  float* last = shared_floats();
  float* next = last + tags;

  for (int step = 0; step < span.length; ++step) {
    const int row = span.start + (scan == kBackward ? span.length - 1 - step : step);
    for (int tag = threadIdx.x; tag < tags; tag += blockDim.x) {
      const size_t at = size_t(row) * tags + tag;
      const float emission = emissions[at];
      float score = firsts[tag];
      if (step > 0) {
        const Arrival best = best_arrival(last, moves + tag, tags, tags);
        score = best.score - best.level;
        if (scan == kViterbi) {
          pointers[at] = best.from;
        } else {
          score += log_of_all_arrivals(last, moves + tag, tags, best.score);
        }
      }
      if (scan != kViterbi) results[at] = score;
      next[tag] = score + emission;
    }
    sync_block();
    float* const done = next;
    next = last;
    last = done;
  }

  if (scan != kViterbi || threadIdx.x != 0) return;
  int tag = best_arrival(last, ends, tags, 1).from;
  for (int row = span.start + span.length - 1; row > span.start; --row) {
    path[row] = tag;
    tag = pointers[size_t(row) * tags + tag];
  }
  path[span.start] = tag;
}

}  // namespace nestner::scanning

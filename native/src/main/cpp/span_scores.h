// The score of each span that starts in some rows of one sequence, for each of its labels.
//
//   starts, ends  [length, width]
//   labels        [count, width + 1]: a label's weights, then its bias
//   output        [length, longest * count]; zero where a span would pass the sequence's end
#pragma once

#include "functions.h"

namespace nestner {
namespace {

// A span's features are made again for each few labels, whose sums stay in registers.
template <int kLabels>
void ScoreSpan(const float* start, const float* end, int width, const float* labels,
               float* output) {
  Floats sums[kLabels] = {};
  for (int i = 0; i < width; i += kLanes) {
    int left = width - i;
    Floats features = Relu(LoadUpTo(start + i, left) + LoadUpTo(end + i, left));
    NESTNER_UNROLL
    for (int label = 0; label < kLabels; label++) {
      sums[label] = Fma(features, LoadUpTo(labels + label * (width + 1) + i, left), sums[label]);
    }
  }
  for (int label = 0; label < kLabels; label++) {
    output[label] = Sum(sums[label]) + labels[label * (width + 1) + width];
  }
}

void SpanScores(const float* starts, const float* ends, int length, int width, const float* labels,
                int count, int longest, Range rows, float* output) {
  constexpr int kTogether = 5;
  for (int64_t first = rows.from; first < rows.to; first++) {
    float* scores = output + first * longest * count;
    __builtin_memset(scores, 0, sizeof(float) * longest * count);
    for (int64_t last = first; last < Min<int64_t>(length, first + longest); last++) {
      const float *start = starts + first * width, *end = ends + last * width;
      int64_t label = 0;
      for (; label + kTogether <= count; label += kTogether) {
        ScoreSpan<kTogether>(start, end, width, labels + label * (width + 1), scores + label);
      }
      for (; label < count; label++) {
        ScoreSpan<1>(start, end, width, labels + label * (width + 1), scores + label);
      }
      scores += count;
    }
  }
}

}  // namespace
}  // namespace nestner

// output = layer_norm(input + residual) * gain + bias, row by row.
//
//   input, residual, output  [rows, width]; residual may be null
//   gain, bias               [width]
//
// The variance is taken about the mean, in a second pass over a row that is in L1 by then: the
// one-pass formula cancels badly on the large outliers that transformers have.
#pragma once

#include "vec.h"

namespace nestner {
namespace {

// The sum of term(i, left) over a row's vectors, in four chains so that their latencies overlap.
template <class Term>
NESTNER_INLINE float SumOver(int width, Term term) {
  Floats totals[4] = {};
  int i = 0;
  for (; i + 4 * kLanes <= width; i += 4 * kLanes) {
    NESTNER_UNROLL
    for (int v = 0; v < 4; v++) totals[v] += term(i + v * kLanes, kLanes);
  }
  for (; i < width; i += kLanes) totals[0] += term(i, width - i);
  return Sum((totals[0] + totals[1]) + (totals[2] + totals[3]));
}

void AddLayerNorm(const float* input, const float* residual, const float* gain, const float* bias,
                  float epsilon, int rows, int width, float* output) {
  for (int64_t start = 0; start < int64_t{rows} * width; start += width) {
    float* row = output + start;
    float mean = SumOver(width,
                         [&](int i, int left) {
                           Floats value = LoadUpTo(input + start + i, left);
                           if (residual != nullptr) value += LoadUpTo(residual + start + i, left);
                           StoreUpTo(row + i, left, value);
                           return value;
                         }) /
                 width;
    float squares = SumOver(width, [&](int i, int left) {
      Floats centred = LoadUpTo(row + i, left, mean) - mean;
      return centred * centred;
    });
    float scale = 1 / __builtin_sqrtf(squares / width + epsilon);
    auto finish = [&](int i, int left) {
      Floats normal = (LoadUpTo(row + i, left) - mean) * scale;
      StoreUpTo(row + i, left, Fma(normal, LoadUpTo(gain + i, left), LoadUpTo(bias + i, left)));
    };
    int whole = width / kLanes * kLanes;
    _Pragma("GCC unroll 4") for (int i = 0; i < whole; i += kLanes) finish(i, kLanes);
    if (whole < width) finish(whole, width - whole);
  }
}

}  // namespace
}  // namespace nestner

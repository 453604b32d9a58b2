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

void AddLayerNorm(const float* input, const float* residual, const float* gain, const float* bias,
                  float epsilon, int rows, int width, float* output) {
  for (int64_t start = 0; start < int64_t{rows} * width; start += width) {
    float* row = output + start;
    Floats total{};
    for (int i = 0; i < width; i += kLanes) {
      Floats value = LoadUpTo(input + start + i, width - i);
      if (residual != nullptr) value += LoadUpTo(residual + start + i, width - i);
      StoreUpTo(row + i, width - i, value);
      total += value;
    }
    float mean = Sum(total) / width;
    Floats squares{};
    for (int i = 0; i < width; i += kLanes) {
      Floats centred = LoadUpTo(row + i, width - i, mean) - mean;
      squares = Fma(centred, centred, squares);
    }
    float scale = 1 / __builtin_sqrtf(Sum(squares) / width + epsilon);
    for (int i = 0; i < width; i += kLanes) {
      int left = width - i;
      Floats normal = (LoadUpTo(row + i, left) - mean) * scale;
      StoreUpTo(row + i, left, Fma(normal, LoadUpTo(gain + i, left), LoadUpTo(bias + i, left)));
    }
  }
}

}  // namespace
}  // namespace nestner

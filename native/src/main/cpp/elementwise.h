// The operations in which an output depends on a few inputs of its own row. Workspace.java has
// their shapes, and Formula.java the formulas.
#pragma once

#include "functions.h"

namespace nestner {
namespace {

// `angles` starts at the position of the first row.
void Rotate(const float* qkv, const float* angles, int rows, int width, int head_width,
            float* output) {
  int half = head_width / 2;
  for (int row = 0; row < rows;
       row++, qkv += 3 * width, output += 3 * width, angles += head_width) {
    for (int i = 0; i < half; i += kLanes) {
      int left = half - i;
      Floats cosine = LoadUpTo(angles + i, left), sine = LoadUpTo(angles + half + i, left);
      for (int at = i; at < 2 * width; at += head_width) {
        Floats x = LoadUpTo(qkv + at, left), y = LoadUpTo(qkv + at + half, left);
        StoreUpTo(output + at, left, x * cosine - y * sine);
        StoreUpTo(output + at + half, left, y * cosine + x * sine);
      }
    }
    __builtin_memcpy(output + 2 * width, qkv + 2 * width, sizeof(float) * width);
  }
}

struct Operands {
  const float* first;
  const float* second;
  float limit;
  int rows;
  int width;
  float* output;

  // `formula` gets a function that loads a part of the first operand, and the second operand.
  template <int kParts, class Function>
  NESTNER_INLINE void Map(Function formula) const {
    for (int64_t row = 0; row < rows; row++) {
      for (int i = 0; i < width; i += kLanes) {
        int left = width - i;
        auto part = [&](int p) { return LoadUpTo(first + (row * kParts + p) * width + i, left); };
        Floats value = formula(part, LoadUpTo(second + row * width + i, left));
        StoreUpTo(output + row * width + i, left, Min(Splat(limit), Max(Splat(-limit), value)));
      }
    }
  }
};

void CombineElements(Formula formula, const float* first, const float* second, float limit,
                     int rows, int width, float* output) {
  Operands all{first, second, limit, rows, width, output};
  switch (formula) {
    case Formula::kSum:
      return all.Map<1>([](auto a, Floats b) { return a(0) + b; });
    case Formula::kProduct:
      return all.Map<1>([](auto a, Floats b) { return a(0) * b; });
    case Formula::kMaximum:
      return all.Map<1>([](auto a, Floats b) { return Max(a(0), b); });
    case Formula::kHighway:
      return all.Map<2>(
          [](auto a, Floats b) { return Fma(Sigmoid(a(1)), b - Relu(a(0)), Relu(a(0))); });
    case Formula::kNextCell:
      return all.Map<4>(
          [](auto a, Floats b) { return Fma(Sigmoid(a(1)), b, Sigmoid(a(0)) * Tanh(a(2))); });
    case Formula::kCellOutput:
      return all.Map<4>([](auto a, Floats b) { return Sigmoid(a(3)) * Tanh(b); });
  }
}

}  // namespace
}  // namespace nestner

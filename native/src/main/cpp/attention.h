// Scaled dot-product attention for some heads of one sequence, in fp32.
//
//   qkv      [length, 3 * width]  queries, keys, values
//   output   [length, width]
//   scratch  AttentionBytes
//
// Each lane follows one query, two vectors of them at a time. Keys and values are then read where
// they lie, and the softmax needs no sum across lanes. Memory grows only with the length.
#pragma once

#include "functions.h"

namespace nestner {
namespace {

int64_t AttentionBytes(int length, int head_width) {
  return 2 * sizeof(Floats) * (int64_t{length} + head_width);
}

// A matrix of floats, read either way round.
struct Strided {
  const float* data;
  int64_t row_stride;
  int64_t column_stride;
};

// result[r] = the sum over k of scalars[r][k] * vectors[k], for `rows` of kVectors vectors each.
template <int kVectors, int kRows>
void Combine(Strided scalars, int rows, const Floats* vectors, int depth, Floats* result) {
  for (; rows >= kRows; rows -= kRows) {
    Floats sums[kRows][kVectors] = {};
    for (int64_t k = 0; k < depth; k++) {
      NESTNER_UNROLL
      for (int r = 0; r < kRows; r++) {
        Floats scalar = Splat(scalars.data[r * scalars.row_stride + k * scalars.column_stride]);
        NESTNER_UNROLL
        for (int v = 0; v < kVectors; v++) {
          sums[r][v] = Fma(scalar, vectors[k * kVectors + v], sums[r][v]);
        }
      }
    }
    NESTNER_UNROLL
    for (int i = 0; i < kRows * kVectors; i++) *result++ = sums[i / kVectors][i % kVectors];
    scalars.data += kRows * scalars.row_stride;
  }
  if constexpr (kRows > 1) Combine<kVectors, kRows / 2>(scalars, rows, vectors, depth, result);
}

// Turns each lane's scores into e^(score - largest), and returns one over their sum.
NESTNER_INLINE Floats Softmax(Floats* scores, int length, int stride) {
  Floats largest = scores[0];
  for (int key = 1; key < length; key++) largest = Max(largest, scores[key * stride]);
  Floats total{};
  for (int key = 0; key < length; key++) {
    total += scores[key * stride] = ExpOrZero(scores[key * stride] - largest);
  }
  return 1.f / total;
}

struct Head {
  const float* queries;
  int length;
  int width;
  int head_width;
  float* output;
  Floats* scratch;

  template <int kVectors>
  void Attend(int64_t first, int count) const {
    constexpr int kRows = 8 / kVectors;
    constexpr int kQueries = kVectors * kLanes;
    int64_t stride = 3 * width;
    Floats* columns = scratch;
    Floats* scores = scratch + kVectors * head_width;
    auto* cells = reinterpret_cast<float*>(columns);
    if (count < kQueries) __builtin_memset(cells, 0, sizeof(float) * kQueries * head_width);
    for (int query = 0; query < count; query++) {
      const float* row = queries + (first + query) * stride;
      _Pragma("GCC unroll 8") for (int64_t k = 0; k < head_width; k++) {
        cells[k * kQueries + query] = row[k];
      }
    }
    float scale = 1 / __builtin_sqrtf(head_width);
    for (int i = 0; i < kVectors * head_width; i++) columns[i] *= scale;
    Combine<kVectors, kRows>({queries + width, stride, 1}, length, columns, head_width, scores);
    Floats shares[kVectors];
    for (int v = 0; v < kVectors; v++) shares[v] = Softmax(scores + v, length, kVectors);
    Combine<kVectors, kRows>({queries + 2 * width, 1, stride}, head_width, scores, length, columns);
    for (int i = 0; i < kVectors * head_width; i++) columns[i] *= shares[i % kVectors];
    for (int query = 0; query < count; query++) {
      float* row = output + (first + query) * width;
      _Pragma("GCC unroll 8") for (int64_t k = 0; k < head_width; k++) {
        row[k] = cells[k * kQueries + query];
      }
    }
  }
};

void Attention(const float* qkv, int length, int width, int head_width, Range heads, float* output,
               char* scratch) {
  for (int column = heads.from * head_width; column < heads.to * head_width; column += head_width) {
    Head head{qkv + column, length,          width,
              head_width,   output + column, reinterpret_cast<Floats*>(scratch)};
    for (int first = 0; first < length; first += 2 * kLanes) {
      int count = Min(2 * kLanes, length - first);
      count > kLanes ? head.Attend<2>(first, count) : head.Attend<1>(first, count);
    }
  }
}

}  // namespace
}  // namespace nestner

// Scaled dot-product attention for some heads of one sequence, in fp32.
//
//   qkv      [length, 3 * width]  queries, keys, values
//   output   [length, width]
//   scratch  AttentionBytes
//
// Each lane follows one query, up to three vectors of them at a time. Keys and values are then read
// where they lie, and the softmax needs no sum across lanes. Without relative positions, memory
// grows only with the length.
#pragma once

#include "functions.h"

namespace nestner {
namespace {

constexpr int kMostVectors = 3;
constexpr int kMostQueries = kMostVectors * kLanes;

// With relative positions, there are also a block's products with every distance, and a score for
// each pair.
int64_t AttentionBytes(int length, int head_width, bool relative) {
  int64_t rows = int64_t{length} + head_width;
  if (relative) rows += length + kMostQueries + int64_t{length} * CeilDiv(length, kMostQueries);
  return sizeof(float) * kMostQueries * rows;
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

// Turns each lane's scores into e^(score - largest), and gives one over their sum.
template <int kVectors>
NESTNER_INLINE void Softmax(Floats* scores, int length, Floats (&shares)[kVectors]) {
  Floats largest[kVectors], total[kVectors] = {};
  for (int v = 0; v < kVectors; v++) largest[v] = scores[v];
  for (int key = 1; key < length; key++) {
    NESTNER_UNROLL
    for (int v = 0; v < kVectors; v++) largest[v] = Max(largest[v], scores[key * kVectors + v]);
  }
  for (int key = 0; key < length; key++, scores += kVectors) {
    // e^-50 adds nothing to a sum of at least one, and keeps later products from being denormal.
    NESTNER_UNROLL
    for (int v = 0; v < kVectors; v++)
      total[v] += scores[v] = Exp(Max(Splat(-50), scores[v] - largest[v]), 1);
  }
  for (int v = 0; v < kVectors; v++) shares[v] = 1.f / total[v];
}

// Turns `count` rows into columns of kVectors, times a scale. Lanes past the last row are zero.
template <int kVectors>
void ToLanes(Rows<const float> rows, int count, int width, float scale, Floats* columns) {
  for (int v = 0; v < kVectors; v++) {
    for (int k = 0; k < width; k += kLanes) {
      Floats square[kLanes];
      NESTNER_UNROLL
      for (int i = 0; i < kLanes; i++) {
        int row = v * kLanes + i;
        square[i] = row < count ? LoadUpTo(rows.data + row * rows.stride + k, width - k) : Floats{};
      }
      Transpose(square);
      NESTNER_UNROLL
      for (int i = 0; i < kLanes; i++) {
        if (k + i < width) columns[(k + i) * kVectors + v] = square[i] * scale;
      }
    }
  }
}

// The way back, with each lane times its own share.
template <int kVectors>
void FromLanes(const Floats* columns, const Floats* shares, int count, int width,
               Rows<float> rows) {
  for (int v = 0; v < kVectors; v++) {
    for (int k = 0; k < width; k += kLanes) {
      Floats square[kLanes];
      NESTNER_UNROLL
      for (int i = 0; i < kLanes; i++)
        square[i] = columns[Min(k + i, width - 1) * kVectors + v] * shares[v];
      Transpose(square);
      NESTNER_UNROLL
      for (int i = 0; i < kLanes; i++) {
        int row = v * kLanes + i;
        if (row < count) StoreUpTo(rows.data + row * rows.stride + k, width - k, square[i]);
      }
    }
  }
}

struct Head {
  const float* queries;
  int length;
  int width;
  Attending how;
  float* output;
  Floats* columns;

  Floats* Scores() const { return columns + kMostVectors * how.head_width; }
  Floats* ByDistance() const { return Scores() + kMostVectors * length; }
  // [key][query], with rows padded to whole blocks of queries.
  float* KeyTerms() const {
    return reinterpret_cast<float*>(ByDistance() + kMostVectors * (length + kMostQueries));
  }
  int64_t KeyTermStride() const { return RoundUp(length, kMostQueries); }

  // Each key's product with the position query of its distance from each query.
  void FindKeyTerms() const {
    const float* products = reinterpret_cast<float*>(ByDistance());
    for (int64_t first = 0; first < length; first += kMostQueries) {
      int count = Min<int>(kMostQueries, length - first);
      int64_t nearest = -(first + count - 1);
      ToLanes<kMostVectors>({queries + width + first * 3 * width, 3 * width}, count, how.head_width,
                            how.scale, columns);
      Combine<kMostVectors, 4>({how.relative + nearest * 2 * width, 2 * width, 1},
                               length + count - 1, columns, how.head_width, ByDistance());
      for (int key = 0; key < count; key++) {
        float* terms = KeyTerms() + (first + key) * KeyTermStride();
        for (int query = 0; query < length; query++)
          terms[query] = products[(query + count - 1 - key) * kMostQueries + key];
      }
    }
  }

  template <int kVectors>
  void AddRelativeTerms(int64_t first, int count, Range keys) const {
    constexpr int kQueries = kVectors * kLanes;
    int64_t nearest = first - (keys.to - 1);
    Combine<kVectors, 4>({how.relative + width + nearest * 2 * width, 2 * width, 1},
                         keys.to - keys.from + count - 1, columns, how.head_width, ByDistance());
    const float* products = reinterpret_cast<float*>(ByDistance());
    float* scores = reinterpret_cast<float*>(Scores());
    for (int key = keys.from; key < keys.to; key++, scores += kQueries) {
      const float* terms = KeyTerms() + key * KeyTermStride() + first;
      for (int query = 0; query < count; query++) {
        scores[query] += products[(query + keys.to - 1 - key) * kQueries + query] + terms[query];
      }
    }
  }

  template <int kVectors>
  void HideFarKeys(int first, Range keys) const {
    Ints lanes;
    for (int i = 0; i < kLanes; i++) lanes[i] = i;
    for (int i = 0; i < (keys.to - keys.from) * kVectors; i++) {
      Ints distance = lanes + (first + i % kVectors * kLanes - keys.from - i / kVectors);
      Ints is_far = (distance > how.reach) | (distance < -how.reach);
      Scores()[i] = is_far ? Splat(-1e30f) : Scores()[i];
    }
  }

  template <int kVectors>
  void Attend(int first, int count) const {
    constexpr int kRows = kRegisters == 32 || kVectors == 1 ? 8 : 4;
    int64_t stride = 3 * width;
    Range keys{Max(0, first - how.reach), Min(length, first + count + how.reach)};
    int seen = keys.to - keys.from;
    const float* key_rows = queries + keys.from * stride + width;
    Floats* scores = Scores();
    ToLanes<kVectors>({queries + first * stride, stride}, count, how.head_width, how.scale,
                      columns);
    Combine<kVectors, kRows>({key_rows, stride, 1}, seen, columns, how.head_width, scores);
    if (how.relative != nullptr) AddRelativeTerms<kVectors>(first, count, keys);
    if (how.reach < length - 1) HideFarKeys<kVectors>(first, keys);
    Floats shares[kVectors];
    Softmax(scores, seen, shares);
    Combine<kVectors, kRows>({key_rows + width, 1, stride}, how.head_width, scores, seen, columns);
    FromLanes<kVectors>(columns, shares, count, how.head_width,
                        {output + int64_t{first} * width, width});
  }
};

void Attention(const float* qkv, int length, int width, Attending how, Range heads, float* output,
               char* scratch) {
  for (int column = heads.from * how.head_width; column < heads.to * how.head_width;
       column += how.head_width) {
    Head head{qkv + column, length,          width,
              how,          output + column, reinterpret_cast<Floats*>(scratch)};
    if (how.relative != nullptr) {
      head.how.relative += column;
      head.FindKeyTerms();
    }
    for (int first = 0, count; first < length; first += count) {
      // One vector alone is bound by its loads, so four become two and two.
      int left = CeilDiv(length - first, kLanes);
      int vectors = left == 4 ? 2 : Min(left, kMostVectors);
      count = Min(vectors * kLanes, length - first);
      if (vectors == 3) head.Attend<3>(first, count);
      if (vectors == 2) head.Attend<2>(first, count);
      if (vectors == 1) head.Attend<1>(first, count);
    }
  }
}

}  // namespace
}  // namespace nestner

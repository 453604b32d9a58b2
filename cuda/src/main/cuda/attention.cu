// Java's Attention for each head, within each sequence, in f32.
//
//   qkv     [rows, 3, heads, head width]  f32
//   relative  the row of distance 0 in [distances, 2, heads, head width]  f32
//   output  [rows, heads, head width]     f32
//   grid    (sequences * tiles, heads, head width / 64), where `tiles` of 32 cover the longest
//
// A block owns 32 queries and meets the keys 32 at a time, rescaling its running sums whenever the
// largest score grows, so scores never reach device memory and a sequence may have any length. A
// warp owns eight queries: its lanes are keys for the scores, and columns for the output. A head
// wider than 64 is read in slices, with a block for each slice of the output.
// Reference: EjmlAttention.head.
#include "common.cuh"

namespace nestner::attending {

constexpr int kWarps = 4;
constexpr int kThreads = kWarps * kWarpSize;
constexpr int kTileRows = kWarpSize;
constexpr int kWarpQueries = kTileRows / kWarps;
constexpr int kSlice = 64;
// Finite, since a query may see none of the first keys that its block meets.
constexpr float kFarBelowAnyScore = -1e30f;
constexpr int kLaneColumns = kSlice / kWarpSize;

// Four spare columns let each lane read its own key without bank conflicts.
using Tile = float[kTileRows][kSlice + 4];

struct alignas(16) Tiles {
  Tile queries;
  Tile keys;
  Tile values;
  float weights[kTileRows][kTileRows];
};

DEVICE float4 quad_at(const float* values) { return *reinterpret_cast<const float4*>(values); }

// Pads with zeros past `rows` and `columns`.
DEVICE void stage(Tile& tile, const float* from, size_t stride, int rows, int columns) {
  const int column = threadIdx.x % kSlice;
#pragma unroll
  for (int i = 0; i < kTileRows * kSlice / kThreads; ++i) {
    const int row = i * (kThreads / kSlice) + threadIdx.x / kSlice;
    tile[row][column] = row < rows && column < columns ? from[row * stride + column] : 0.0f;
  }
}

DEVICE void add_scores(const Tiles& tiles, int columns, float (&scores)[kWarpQueries]) {
#pragma unroll 4
  for (int column = 0; column < columns; column += 4) {
    const float4 key = quad_at(&tiles.keys[lane()][column]);
#pragma unroll
    for (int q = 0; q < kWarpQueries; ++q) {
      const float4 query = quad_at(&tiles.queries[warp() * kWarpQueries + q][column]);
      scores[q] = add_dot(scores[q], query, key);
    }
  }
}

DEVICE void add_values(const Tiles& tiles, int keys, float (&sums)[kWarpQueries][kLaneColumns]) {
  for (int key = 0; key < keys; key += 4) {
    float4 values[kLaneColumns];
#pragma unroll
    for (int c = 0; c < kLaneColumns; ++c) {
      const int column = c * kWarpSize + lane();
      values[c] = {tiles.values[key][column], tiles.values[key + 1][column],
                   tiles.values[key + 2][column], tiles.values[key + 3][column]};
    }
#pragma unroll
    for (int q = 0; q < kWarpQueries; ++q) {
      const float4 weights = quad_at(&tiles.weights[warp() * kWarpQueries + q][key]);
#pragma unroll
      for (int c = 0; c < kLaneColumns; ++c) sums[q][c] = add_dot(sums[q][c], weights, values[c]);
    }
  }
}

// `table` is this slice's position queries at the distance from this lane's key to the warp's first
// query.
DEVICE void add_relative_scores(const Tiles& tiles, const float* table, int width, int queries,
                                int columns, float (&scores)[kWarpQueries]) {
#pragma unroll 1
  for (int column = 0; column < columns; ++column) {
    const float key = tiles.keys[lane()][column];
#pragma unroll
    for (int q = 0; q < kWarpQueries; ++q) {
      if (q >= queries) continue;
      const float* row = table + size_t(q) * 2 * width + column;
      scores[q] += key * row[0] + tiles.queries[warp() * kWarpQueries + q][column] * row[width];
    }
  }
}

template <bool kRelative>
DEVICE void attend(const float* qkv, float* output, const Span* spans, int tiles_each,
                   int head_width, float scale, int reach, const float* relative) {
  const Span span = spans[blockIdx.x / tiles_each];
  const int first_query = blockIdx.x % tiles_each * kTileRows;
  if (first_query >= span.length) return;
  Tiles& tiles = shared<Tiles>();
  const int width = gridDim.y * head_width;
  const size_t stride = 3 * width;
  const float* head = qkv + span.start * stride + blockIdx.y * head_width;
  const int first_column = blockIdx.z * kSlice;
  const int own_query = first_query + warp() * kWarpQueries;
  const int from_key = first_query > reach ? first_query - reach : 0;
  const int to_key = min(span.length, first_query + kTileRows + reach);

  float sums[kWarpQueries][kLaneColumns] = {};
  float totals[kWarpQueries] = {};  // of this lane's keys
  float largest[kWarpQueries];
#pragma unroll
  for (int q = 0; q < kWarpQueries; ++q) largest[q] = kFarBelowAnyScore;

  for (int first_key = from_key; first_key < to_key; first_key += kTileRows) {
    const int keys = min(kTileRows, to_key - first_key);
    const float* key_rows = head + first_key * stride + width;
    float scores[kWarpQueries] = {};
    for (int slice = 0; slice < head_width; slice += kSlice) {
      const int columns = min(kSlice, head_width - slice);
      sync_block();
      if (first_key == from_key || head_width > kSlice) {
        stage(tiles.queries, head + first_query * stride + slice, stride, span.length - first_query,
              columns);
      }
      stage(tiles.keys, key_rows + slice, stride, keys, columns);
      if (slice == first_column)
        stage(tiles.values, key_rows + width + slice, stride, keys, columns);
      sync_block();
      add_scores(tiles, columns, scores);
      if (kRelative && lane() < keys) {
        const float* table = relative + ptrdiff_t(own_query - first_key - lane()) * 2 * width +
                             blockIdx.y * head_width + slice;
        add_relative_scores(tiles, table, width, span.length - own_query, columns, scores);
      }
    }

#pragma unroll
    for (int q = 0; q < kWarpQueries; ++q) {
      const int distance = own_query + q - first_key - lane();
      const bool is_seen = lane() < keys && distance <= reach && -distance <= reach;
      const float score = is_seen ? scores[q] * scale : -INFINITY;
      const float raised = fmaxf(largest[q], warp_max(score));
      const float shrink = fast_exp(largest[q] - raised);
      const float weight = fast_exp(score - raised);
      largest[q] = raised;
      totals[q] = totals[q] * shrink + weight;
      tiles.weights[warp() * kWarpQueries + q][lane()] = weight;
#pragma unroll
      for (int c = 0; c < kLaneColumns; ++c) sums[q][c] *= shrink;
    }
    sync_warp();
    add_values(tiles, keys, sums);
  }

#pragma unroll
  for (int q = 0; q < kWarpQueries; ++q) {
    const float share = 1 / warp_sum(totals[q]);
    const int query = own_query + q;
    float* to = output + size_t(span.start + query) * width + blockIdx.y * head_width;
#pragma unroll
    for (int c = 0; c < kLaneColumns; ++c) {
      const int column = first_column + c * kWarpSize + lane();
      if (query < span.length && column < head_width) to[column] = sums[q][c] * share;
    }
  }
}

KERNEL(attention, kThreads, const float* __restrict__ qkv, float* __restrict__ output,
       const Span* __restrict__ spans, int tiles_each, int head_width, float scale, int reach,
       const float* __restrict__ relative) {
  attend<false>(qkv, output, spans, tiles_each, head_width, scale, reach, relative);
}

KERNEL(attention_relative, kThreads, const float* __restrict__ qkv, float* __restrict__ output,
       const Span* __restrict__ spans, int tiles_each, int head_width, float scale, int reach,
       const float* __restrict__ relative) {
  attend<true>(qkv, output, spans, tiles_each, head_width, scale, reach, relative);
}

}  // namespace nestner::attending

// The layouts of every product's operands. Panels.java writes the weights.
//
// Weights are cut into panels of 32 rows, and a panel into chunks of 32 columns, padded with zeros:
//
//   f32  [panel][column][32 rows]
//   f16  [panel][chunk][2 tiles of 16 rows][2 halves][32 lanes] of uint4, each an A operand of mma
//
// Inputs are cut into slabs of 8 rows by 32 columns, row-major, so lane l owns the eight columns
// from 8 * (l % 4) of row l / 4. A product does not care in which order it meets the columns, and
// the f16 weights are packed in the order that makes those eight the lane's B operands for two
// mma. Every operand is then one 16-byte load from consecutive addresses: coalesced in device
// memory, free of bank conflicts in shared memory, and with no need for ldmatrix.
#pragma once

#include "common.cuh"

namespace nestner {

constexpr int kPanelRows = 32;
constexpr int kChunkColumns = 32;
constexpr int kSlabRows = 8;

// A lane's share of a slab.
struct Octet {
  float4 low;
  float4 high;

  DEVICE uint4 as_halves() const {
    return {to_halves(low.x, low.y), to_halves(low.z, low.w), to_halves(high.x, high.y),
            to_halves(high.z, high.w)};
  }
};

// Gives zeros for a null row, and past the row's end.
DEVICE Octet load_octet(const float* row, int chunk, int columns) {
  const int first = chunk * kChunkColumns + 8 * (lane() % 4);
  const int count = row == nullptr ? 0 : columns - first;
  if (count >= 8 && reinterpret_cast<uintptr_t>(row) % sizeof(float4) == 0) {
    const float4* quads = reinterpret_cast<const float4*>(row + first);
    return {quads[0], quads[1]};
  }
  const auto at = [&](int i) { return i < count ? row[first + i] : 0.0f; };
  return {{at(0), at(1), at(2), at(3)}, {at(4), at(5), at(6), at(7)}};
}

// A lane's share of one f16 chunk.
struct Fragments {
  uint4 operand[4];
};

DEVICE Fragments load_fragments(const uint4* weights, int panel, int chunks, int chunk) {
  const uint4* from = weights + (size_t(panel) * chunks + chunk) * 4 * kWarpSize + lane();
  return {{from[0], from[kWarpSize], from[2 * kWarpSize], from[3 * kWarpSize]}};
}

// A lane's share of a panel times a slab's rows: 4 weight rows by 2 input rows.
struct Sums {
  float tile[2][4] = {};

  DEVICE void add(const Fragments& weights, const uint4& slab) {
    mma(tile[0], weights.operand[0], slab.x, slab.y);
    mma(tile[1], weights.operand[2], slab.x, slab.y);
    mma(tile[0], weights.operand[1], slab.z, slab.w);
    mma(tile[1], weights.operand[3], slab.z, slab.w);
  }

  DEVICE float at(int i, int j) const { return tile[i / 2][2 * (i % 2) + j]; }
  static DEVICE int weight_row(int i) { return 8 * i + lane() / 4; }
  static DEVICE int input_row(int j) { return 2 * (lane() % 4) + j; }
};

}  // namespace nestner

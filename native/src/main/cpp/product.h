// Multiplies up to kChunk staged rows by one block of a packed matrix, and adds the bias.
//
//   rows   staged as in staging.h, `stride` bytes apart
//   sums   [rows][4] vectors, small enough to stay in L1 for whatever the caller fuses after it
//
// A tile keeps all its sums in registers. Few rows take a whole block at once, for enough
// independent sums to hide the latency; more rows take a panel at a time, for fewer loads a
// multiply. In every shape each output is summed over the inputs in order.
#pragma once

#include "staging.h"

namespace nestner {
namespace {

constexpr int kChunk = 48;

using BlockSums = Floats[4];

struct Tile {
  const char* rows;
  int64_t stride;
  const char* panel;
  int64_t panel_bytes;
  int inputs;
  Floats* sums;

  NESTNER_INLINE const PanelHeader& Header(int vector) const {
    return *reinterpret_cast<const PanelHeader*>(panel + vector / 2 * panel_bytes);
  }

  NESTNER_INLINE const char* Weights(int vector) const {
    return reinterpret_cast<const char*>(&Header(vector) + 1);
  }
};

template <int kWeightBytes>
struct FloatTiles {
  // The most rows whose sums fit in registers, beside a whole block and beside one panel.
  static constexpr int kBlockRows = kRegisters == 32 ? 6 : 2;
  static constexpr int kPanelRows = kRegisters == 32 ? 0 : kLanes == 8 ? 6 : 5;

  template <int kRows, int kVectors>
  static void Run(const Tile& tile) {
    constexpr int kStep = kPanel * kWeightBytes;
    Floats sums[kRows][kVectors];
    NESTNER_UNROLL
    for (int v = 0; v < kVectors; v++) {
      NESTNER_UNROLL
      for (int r = 0; r < kRows; r++) sums[r][v] = Load(tile.Header(v).bias + v % 2 * kLanes);
    }
    _Pragma("GCC unroll 4") for (int64_t k = 0; k < tile.inputs; k++) {
      Floats weights[kVectors];
      NESTNER_UNROLL
      for (int v = 0; v < kVectors; v++) {
        const char* at = tile.Weights(v) + k * kStep + v % 2 * kStep / 2;
        weights[v] = kWeightBytes == 2 ? LoadHalves(at) : Load(at);
      }
      NESTNER_UNROLL
      for (int r = 0; r < kRows; r++) {
        Floats input = Splat(Load<float>(tile.rows + r * tile.stride + k * sizeof(float)));
        NESTNER_UNROLL
        for (int v = 0; v < kVectors; v++) sums[r][v] = Fma(input, weights[v], sums[r][v]);
      }
    }
    NESTNER_UNROLL
    for (int r = 0; r < kRows; r++) {
      NESTNER_UNROLL
      for (int v = 0; v < kVectors; v++) tile.sums[4 * r + v] = sums[r][v];
    }
  }
};

struct Int8Tiles {
  static constexpr int kBlockRows = kRegisters == 32 ? 5 : 1;
  static constexpr int kPanelRows = kRegisters == 32 ? 0 : 3;

  template <int kRows, int kVectors>
  static void Run(const Tile& tile) {
    Ints sums[kRows][kVectors] = {};
    _Pragma("GCC unroll 2") for (int64_t k = 0; k < tile.inputs; k += kInt8Step) {
      Ints first[kVectors], second[kVectors];
      NESTNER_UNROLL
      for (int v = 0; v < kVectors; v++) {
        const char* at = tile.Weights(v) + k * kPanel + v % 2 * kVectorBytes;
        first[v] = Load<Ints>(at);
        second[v] = Load<Ints>(at + 2 * kVectorBytes);
      }
      NESTNER_UNROLL
      for (int r = 0; r < kRows; r++) {
        const char* bytes = tile.rows + r * tile.stride + sizeof(RowScale) + k;
        Ints a0 = Ints{} + Load<int32_t>(bytes), a1 = Ints{} + Load<int32_t>(bytes + 4);
        NESTNER_UNROLL
        for (int v = 0; v < kVectors; v++) {
          sums[r][v] = AddByteProducts(sums[r][v], a0, first[v], a1, second[v]);
        }
      }
    }
    NESTNER_UNROLL
    for (int r = 0; r < kRows; r++) {
      RowScale row = Load<RowScale>(tile.rows + r * tile.stride);
      NESTNER_UNROLL
      for (int v = 0; v < kVectors; v++) {
        const PanelHeader& header = tile.Header(v);
        int at = v % 2 * kLanes;
        Floats rest = Fma(Splat(row.offset), Load(header.total + at), Load(header.bias + at));
        Floats scale = row.step * Load(header.scale + at);
        tile.sums[4 * r + v] = Fma(__builtin_convertvector(sums[r][v], Floats), scale, rest);
      }
    }
  }
};

template <class Tiles, int kRows, int kVectors>
NESTNER_INLINE void RunTile(int rows, const Tile& tile) {
  if constexpr (kRows > 1) {
    if (rows < kRows) return RunTile<Tiles, kRows - 1, kVectors>(rows, tile);
  }
  Tiles::template Run<kRows, kVectors>(tile);
}

// Divides the rows evenly, since a last tile of one row would run at a fraction of the speed.
template <class Tiles, int kRows, int kVectors>
__attribute__((noinline)) void RunTiles(int rows, Tile tile) {
  int tiles = CeilDiv(rows, kRows);
  for (int shortfall = tiles * kRows - rows; tiles > 0; tiles--) {
    int cut = shortfall < tiles ? shortfall > 0 : shortfall / tiles;
    shortfall -= cut;
    RunTile<Tiles, kRows, kVectors>(kRows - cut, tile);
    tile.rows += (kRows - cut) * tile.stride;
    tile.sums += 4 * (kRows - cut);
  }
}

template <class Tiles>
NESTNER_INLINE void RunBlock(int rows, Tile tile) {
  if constexpr (Tiles::kPanelRows > 0) {
    if (rows > Tiles::kBlockRows) {
      RunTiles<Tiles, Tiles::kPanelRows, 2>(rows, tile);
      tile.panel += tile.panel_bytes;
      tile.sums += 2;
      return RunTiles<Tiles, Tiles::kPanelRows, 2>(rows, tile);
    }
  }
  RunTiles<Tiles, Tiles::kBlockRows, 4>(rows, tile);
}

void MultiplyBlock(Rows<const char> staged, int rows, Packed matrix, int block, BlockSums* sums) {
  int64_t panel_bytes = PanelBytes(matrix.format, matrix.inputs);
  Tile tile{staged.data, staged.stride, matrix.data + 2 * block * panel_bytes,
            panel_bytes, matrix.inputs, sums[0]};
  switch (matrix.format) {
    case Format::kFp32:
      return RunBlock<FloatTiles<4>>(rows, tile);
    case Format::kFp16:
      return RunBlock<FloatTiles<2>>(rows, tile);
    case Format::kInt8:
      return RunBlock<Int8Tiles>(rows, tile);
  }
}

}  // namespace
}  // namespace nestner

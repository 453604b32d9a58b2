// output = activation(rows * weights^T + bias), for some whole blocks of a packed matrix.
//
//   rows    staged as in staging.h
//   output  starts at the first of those blocks, and gets kBlock columns for each
//
// A tile keeps all its sums in registers. Several rows share a panel or a block, as the registers
// allow, for fewer loads a multiply. In every shape each output is summed over the inputs in order.
//
// Only a panel's first tile would wait for memory, and then the memory would idle. So the tiles of
// one panel share the work of prefetching the next. A single row is bound by its
// reads anyway, and only loses by that.
#pragma once

#include "staging.h"

namespace nestner {
namespace {

constexpr int kTileVectors = kRegisters == 32 ? 4 : 2;

struct Tile {
  Rows<const char> rows;
  const char* panel;
  int64_t panel_bytes;
  Range inputs;
  Rows<float> output;
  const char* ahead;
  int64_t ahead_step;

  NESTNER_INLINE const PanelHeader& Header(int vector) const {
    return *reinterpret_cast<const PanelHeader*>(panel + vector / 2 * panel_bytes);
  }

  NESTNER_INLINE const char* Weights(int vector) const {
    return reinterpret_cast<const char*>(&Header(vector) + 1);
  }

  NESTNER_INLINE float* Output(int row, int vector) const {
    return output.data + row * output.stride + vector * kLanes;
  }

  NESTNER_INLINE void Prefetch() {
    __builtin_prefetch(ahead, 0, 2);
    ahead += ahead_step;
  }
};

template <int kWeightBytes>
struct FloatTiles {
  // The most rows whose sums fit in registers.
  static constexpr int kMostRows = kRegisters == 32 || kLanes == 8 ? 6 : 5;
  static constexpr int kInputBytes = kPanel * kWeightBytes;
  static constexpr int kStepBytes = kInputBytes;

  // Past the first input, it goes on from the sums in the output.
  template <int kRows, int kVectors>
  static NESTNER_INLINE void Run(Tile& tile) {
    Floats sums[kRows][kVectors];
    NESTNER_UNROLL
    for (int v = 0; v < kVectors; v++) {
      NESTNER_UNROLL
      for (int r = 0; r < kRows; r++) {
        const float* bias = tile.Header(v).bias + v % 2 * kLanes;
        sums[r][v] = Load(tile.inputs.from == 0 ? bias : tile.Output(r, v));
      }
    }
    _Pragma("GCC unroll 4") for (int64_t k = tile.inputs.from; k < tile.inputs.to; k++) {
      if constexpr (kRows > 1) tile.Prefetch();
      Floats weights[kVectors];
      NESTNER_UNROLL
      for (int v = 0; v < kVectors; v++) {
        const char* at = tile.Weights(v) + k * kInputBytes + v % 2 * kInputBytes / 2;
        weights[v] = kWeightBytes == 2 ? LoadHalves(at) : Load(at);
      }
      NESTNER_UNROLL
      for (int r = 0; r < kRows; r++) {
        Floats input =
            Splat(Load<float>(tile.rows.data + r * tile.rows.stride + k * sizeof(float)));
        NESTNER_UNROLL
        for (int v = 0; v < kVectors; v++) sums[r][v] = Fma(input, weights[v], sums[r][v]);
      }
    }
    NESTNER_UNROLL
    for (int r = 0; r < kRows; r++) {
      NESTNER_UNROLL
      for (int v = 0; v < kVectors; v++) Store(tile.Output(r, v), sums[r][v]);
    }
  }
};

struct Int8Tiles {
  static constexpr int kMostRows = kRegisters == 32 ? 5 : 3;
  static constexpr int kInputBytes = kPanel;
  static constexpr int kStepBytes = kInt8Step * kInputBytes;

  template <int kRows, int kVectors>
  static NESTNER_INLINE void Run(Tile& tile) {
    Ints sums[kRows][kVectors] = {};
    // The stores at the end would otherwise wait for their lines.
    NESTNER_UNROLL
    for (int r = 0; r < kRows && kRows > 1; r++) {
      NESTNER_UNROLL
      for (int v = 0; v < kVectors; v += 16 / kLanes) __builtin_prefetch(tile.Output(r, v), 1);
    }
    if constexpr (kByteShift != 0) {
      NESTNER_UNROLL
      for (int v = 0; v < kVectors; v++) {
        NESTNER_UNROLL
        for (int r = 0; r < kRows; r++)
          sums[r][v] = Load<Ints>(tile.Header(v).start + v % 2 * kLanes);
      }
    }
    _Pragma("GCC unroll 2") for (int64_t k = 0; k < tile.inputs.to; k += kInt8Step) {
      if constexpr (kRows > 1) tile.Prefetch();
      Ints first[kVectors], second[kVectors];
      NESTNER_UNROLL
      for (int v = 0; v < kVectors; v++) {
        const char* at = tile.Weights(v) + k * kPanel + v % 2 * kVectorBytes;
        first[v] = Load<Ints>(at);
        second[v] = Load<Ints>(at + 2 * kVectorBytes);
      }
      NESTNER_UNROLL
      for (int r = 0; r < kRows; r++) {
        const char* bytes = tile.rows.data + r * tile.rows.stride + sizeof(RowScale) + k;
        Ints a0 = Ints{} + Load<int32_t>(bytes), a1 = Ints{} + Load<int32_t>(bytes + 4);
        NESTNER_UNROLL
        for (int v = 0; v < kVectors; v++) {
          sums[r][v] = AddByteProducts(sums[r][v], a0, first[v], a1, second[v]);
        }
      }
    }
    NESTNER_UNROLL
    for (int r = 0; r < kRows; r++) {
      RowScale row = Load<RowScale>(tile.rows.data + r * tile.rows.stride);
      NESTNER_UNROLL
      for (int v = 0; v < kVectors; v++) {
        const PanelHeader& header = tile.Header(v);
        int at = v % 2 * kLanes;
        Floats rest = Fma(Splat(row.offset), Load(header.total + at), Load(header.bias + at));
        Floats scale = row.step * Load(header.scale + at);
        Store(tile.Output(r, v), Fma(__builtin_convertvector(sums[r][v], Floats), scale, rest));
      }
    }
  }
};

template <class Tiles, int kRows, int kVectors>
NESTNER_INLINE void RunTiles(int count, Tile& tile, VectorFunction finish) {
  for (int i = 0; i < count; i++) {
    Tiles::template Run<kRows, kVectors>(tile);
    if (finish != nullptr) finish(tile.output, kRows, kVectors);
    tile.rows.data += kRows * tile.rows.stride;
    tile.output.data += kRows * tile.output.stride;
  }
}

// Down each column of kVectors go `tall` tiles of kRows, and then the other `tiles` with one fewer.
template <class Tiles, int kRows, int kVectors>
__attribute__((noinline)) void RunColumns(int tiles, int tall, const Tile& first, Range panels,
                                          VectorFunction finish) {
  constexpr int kPanels = kVectors / 2;
  int ahead_step = Min(64, CeilDiv(kPanels * Tiles::kStepBytes, tiles));
  for (int panel = panels.from; panel < panels.to; panel += kPanels) {
    Tile tile = first;
    tile.panel += panel * tile.panel_bytes;
    tile.output.data += panel * kPanel;
    tile.ahead =
        tile.panel + kPanels * tile.panel_bytes + int64_t{tile.inputs.from} * Tiles::kInputBytes;
    tile.ahead_step = ahead_step;
    RunTiles<Tiles, kRows, kVectors>(tall, tile, finish);
    if constexpr (kRows > 1) RunTiles<Tiles, kRows - 1, kVectors>(tiles - tall, tile, finish);
  }
}

// Divides the rows evenly, since a last tile of one row would run at a fraction of the speed.
template <class Tiles, int kRows, int kVectors>
NESTNER_INLINE void RunEvenly(int tiles, int rows, const Tile& tile, int panels,
                              VectorFunction finish) {
  int tall = rows - tiles * (kRows - 1);
  if constexpr (kRows > 2) {
    if (tall <= 0) return RunEvenly<Tiles, kRows - 1, kVectors>(tiles, rows, tile, panels, finish);
  }
  RunColumns<Tiles, kRows, kVectors>(tiles, tall, tile, {0, panels}, finish);
}

template <class Tiles>
NESTNER_INLINE void RunPanels(int rows, const Tile& tile, int panels, VectorFunction finish) {
  if (rows == 1) {
    // Two blocks at once are four streams of reads, which keeps the caches busier.
    int paired = panels / 4 * 4;
    RunColumns<Tiles, 1, 8>(1, 1, tile, {0, paired}, finish);
    RunColumns<Tiles, 1, 4>(1, 1, tile, {paired, panels}, finish);
  } else {
    RunEvenly<Tiles, Tiles::kMostRows, kTileVectors>(CeilDiv(rows, Tiles::kMostRows), rows, tile,
                                                     panels, finish);
  }
}

// How many inputs a product takes at once. Long float rows go in parts, so that they stay in L2.
int Depth(Format format, int inputs) {
  constexpr int kDeepest = 768;
  return format == Format::kInt8 ? inputs : CeilDiv(inputs, CeilDiv(inputs, kDeepest));
}

void Multiply(Rows<const char> staged, int rows, Packed matrix, Range blocks, Activation activation,
              Rows<float> output) {
  int64_t panel_bytes = PanelBytes(matrix.format, matrix.inputs);
  Tile tile{staged, matrix.data + 2 * blocks.from * panel_bytes, panel_bytes, {}, output, nullptr,
            0};
  int panels = 2 * (blocks.to - blocks.from);
  int depth = rows <= 2 ? matrix.inputs : Depth(matrix.format, matrix.inputs);
  for (int from = 0; from < matrix.inputs; from += depth) {
    tile.inputs = {from, Min(from + depth, matrix.inputs)};
    VectorFunction finish =
        tile.inputs.to == matrix.inputs ? ActivationFunction(activation, matrix.format) : nullptr;
    if (matrix.format == Format::kInt8) {
      RunPanels<Int8Tiles>(rows, tile, panels, finish);
    } else if (matrix.format == Format::kFp16) {
      RunPanels<FloatTiles<2>>(rows, tile, panels, finish);
    } else {
      RunPanels<FloatTiles<4>>(rows, tile, panels, finish);
    }
  }
}

}  // namespace
}  // namespace nestner

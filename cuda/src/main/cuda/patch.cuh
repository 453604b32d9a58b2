// One block's product of a weight panel with up to 32 input rows, in f16 or f32.
//
// With few rows a product is bound by the latency of reading its weights. So the block's warps
// split the columns, each with its own loads in flight and no barrier until the end, where their
// partial sums are added in a fixed order.
#pragma once

#include "panel.cuh"

namespace nestner {

class Patch {
 public:
  static constexpr int kRows = 32;
  static constexpr int kWarps = 8;
  static constexpr int kThreads = kWarps * kWarpSize;

  // All threads call this on the block's shared Patch. `row_of(i)` is where input row i starts.
  template <class Weight, class RowOf>
  DEVICE void multiply(const Weight* weights, int panel, int columns, int rows, RowOf row_of) {
    const float* own_rows[kSlabs];
#pragma unroll
    for (int slab = 0; slab < kSlabs; ++slab) {
      const int row = slab * kSlabRows + lane() / 4;
      own_rows[slab] = row < rows ? row_of(row) : nullptr;
    }
    multiply_own_chunks(weights, panel, columns, rows, own_rows);
    sync_block();
  }

  DEVICE float at(int input_row, int weight_row) const {
    float sum = 0;
#pragma unroll
    for (int part = 0; part < kWarps; ++part) sum += partial_[part][input_row][weight_row];
    return sum;
  }

 private:
  static constexpr int kSlabs = kRows / kSlabRows;

  DEVICE void multiply_own_chunks(const uint4* weights, int panel, int columns, int rows,
                                  const float* const (&own_rows)[kSlabs]) {
    const int chunks = divide_up(columns, kChunkColumns);
    Sums sums[kSlabs];
    for (int chunk = warp(); chunk < chunks; chunk += kWarps) {
      const Fragments fragments = load_fragments(weights, panel, chunks, chunk);
      Octet inputs[kSlabs];
#pragma unroll
      for (int slab = 0; slab < kSlabs; ++slab) {
        inputs[slab] = load_octet(own_rows[slab], chunk, columns);
      }
#pragma unroll
      for (int slab = 0; slab < kSlabs; ++slab) {
        if (slab * kSlabRows < rows) sums[slab].add(fragments, inputs[slab].as_halves());
      }
    }
#pragma unroll
    for (int slab = 0; slab < kSlabs; ++slab) {
#pragma unroll
      for (int k = 0; k < 8; ++k) {
        const int row = slab * kSlabRows + Sums::input_row(k % 2);
        if (row < rows)
          partial_[warp()][row][Sums::weight_row(k / 2)] = sums[slab].at(k / 2, k % 2);
      }
    }
  }

  // A lane owns one weight row. The inputs pass through the warp's space for partial sums.
  DEVICE void multiply_own_chunks(const float* weights, int panel, int columns, int rows,
                                  const float* const (&own_rows)[kSlabs]) {
    const int chunks = divide_up(columns, kChunkColumns);
    const auto staged = [&](int row) { return reinterpret_cast<float4*>(partial_[warp()][row]); };
    float sums[kRows] = {};
    for (int chunk = warp(); chunk < chunks; chunk += kWarps) {
#pragma unroll
      for (int slab = 0; slab < kSlabs; ++slab) {
        const Octet inputs = load_octet(own_rows[slab], chunk, columns);
        float4* to = staged(slab * kSlabRows + lane() / 4) + 2 * (lane() % 4);
        to[0] = inputs.low;
        to[1] = inputs.high;
      }
      sync_warp();
      const float* w = weights + (size_t(panel) * chunks + chunk) * kChunkColumns * kPanelRows;
#pragma unroll 4
      for (int quad = 0; quad < kChunkColumns / 4; ++quad) {
        const float* own = w + 4 * quad * kPanelRows + lane();
        const float4 weight = {own[0], own[kPanelRows], own[2 * kPanelRows], own[3 * kPanelRows]};
#pragma unroll
        for (int row = 0; row < kRows; ++row) {
          if (row / kSlabRows * kSlabRows < rows) {
            sums[row] = add_dot(sums[row], weight, float4(staged(row)[quad]));
          }
        }
      }
      sync_warp();
    }
#pragma unroll
    for (int row = 0; row < kRows; ++row) {
      if (row < rows) partial_[warp()][row][lane()] = sums[row];
    }
  }

  // Four spare columns spread a fragment's rows over the banks.
  alignas(16) float partial_[kWarps][kRows][kPanelRows + 4];
};

}  // namespace nestner

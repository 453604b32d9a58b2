// output = activation(input * weights^T + bias) on tensor cores, for batches.
//
//   input    [rows, inputs]   f32, rounded to f16 on its way into shared memory
//   weights  f16 panels (panel.cuh)
//   output   [rows, outputs]  f32, summed in f32
//   grid     (rows / 64, outputs / 256)
//
// A warp owns one panel, which no other warp needs, so weights go straight into registers; the 64
// input rows are shared. The next chunk of both is fetched while this one is multiplied, and two
// buffers leave one barrier a chunk. Any sizes. Reference: EjmlDense.apply.
#include "panel.cuh"

namespace nestner::tiled {

constexpr int kWarps = 8;
constexpr int kThreads = kWarps * kWarpSize;
constexpr int kSlabs = kWarps;  // each warp stages one

struct Stages {
  uint4 slab[2][kSlabs][kWarpSize];
};

KERNEL(linear_half_tiled, kThreads, const float* __restrict__ input,
       const uint4* __restrict__ weights, const float* __restrict__ bias,
       float* __restrict__ output, int rows, int inputs, int outputs, Activation activation) {
  Stages& stages = shared<Stages>();
  const int chunks = divide_up(inputs, kChunkColumns);
  const int first_row = blockIdx.x * kSlabs * kSlabRows;
  const int panel = blockIdx.y * kWarps + warp();
  const bool has_panel = panel * kPanelRows < outputs;
  const int staged_row = first_row + threadIdx.x / 4;
  const float* row = staged_row < rows ? input + size_t(staged_row) * inputs : nullptr;

  Sums sums[kSlabs];
  Octet next_inputs = load_octet(row, 0, inputs);
  Fragments next_weights = {};
  if (has_panel) next_weights = load_fragments(weights, panel, chunks, 0);
  for (int chunk = 0; chunk < chunks; ++chunk) {
    auto& stage = stages.slab[chunk % 2];
    stage[warp()][lane()] = next_inputs.as_halves();
    const Fragments fragments = next_weights;
    if (chunk + 1 < chunks) {
      next_inputs = load_octet(row, chunk + 1, inputs);
      if (has_panel) next_weights = load_fragments(weights, panel, chunks, chunk + 1);
    }
    sync_block();
    if (!has_panel) continue;
#pragma unroll
    for (int slab = 0; slab < kSlabs; ++slab) sums[slab].add(fragments, uint4(stage[slab][lane()]));
  }

#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const int column = panel * kPanelRows + Sums::weight_row(i);
    if (column >= outputs) continue;
    const float offset = bias[column];
#pragma unroll
    for (int k = 0; k < 2 * kSlabs; ++k) {
      const int to = first_row + k / 2 * kSlabRows + Sums::input_row(k % 2);
      if (to < rows) {
        output[size_t(to) * outputs + column] =
            activate(activation, sums[k / 2].at(i, k % 2) + offset);
      }
    }
  }
}

}  // namespace nestner::tiled

// output = activation(input * weights^T + bias) on tensor cores, for batches.
//
//   input    [rows, inputs]   f32, rounded to f16 on its way into shared memory
//   weights  f16 panels (panel.cuh)
//   output   [rows, outputs]  f32, summed in f32
//   grid     (rows / (8 * warps), outputs / (32 * warps)), for blocks of 8 or 4 warps
//
// A warp owns one panel, which no other warp needs, so weights go straight into registers; the
// input rows are shared, and each warp stages one slab of them. The next chunk of both is fetched
// while this one is multiplied, with one barrier a chunk. Any sizes. Reference: EjmlDense.apply.
#include "panel.cuh"

namespace nestner::tiled {

template <int kSlabs>
struct Stage {
  uint4 slab[kSlabs][kWarpSize];
};

// The row that this thread stages, or null.
template <int kSlabs>
DEVICE const float* own_row(const float* input, int rows, int inputs) {
  const int row = blockIdx.x * kSlabs * kSlabRows + threadIdx.x / 4;
  return row < rows ? input + size_t(row) * inputs : nullptr;
}

// Stages f32 rows through registers.
template <int kWarps>
struct FromFloats {
  static constexpr int kSlabs = kWarps;

  struct Stages {
    Stage<kSlabs> stage[2];
  };

  const float* row;
  int inputs;
  Octet next;

  DEVICE FromFloats(const float* input, int rows, int columns)
      : row(own_row<kSlabs>(input, rows, columns)), inputs(columns) {}

  DEVICE void start(int) { next = load_octet(row, 0, inputs); }

  DEVICE const Stage<kSlabs>& get(int chunk, int chunks) {
    Stage<kSlabs>& stage = shared<Stages>().stage[chunk % 2];
    stage.slab[warp()][lane()] = next.as_halves();
    if (chunk + 1 < chunks) next = load_octet(row, chunk + 1, inputs);
    sync_block();
    return stage;
  }
};

// Stages what to_slabs wrote, which is half the bytes, several chunks ahead and past the registers.
struct FromSlabs {
  static constexpr int kSlabs = 8;
  static constexpr int kThreads = kSlabs * kWarpSize;
  static constexpr int kAhead = 3;

  struct Stages {
    Stage<kSlabs> stage[kAhead + 1];
  };

  const uint4* slabs;
  CopyPipeline<kAhead> copies;

  DEVICE explicit FromSlabs(const uint4* input) : slabs(input) {}

  DEVICE void start(int chunks) {
#pragma unroll
    for (int chunk = 0; chunk < kAhead; ++chunk) fetch(chunk, chunks);
  }

  DEVICE const Stage<kSlabs>& get(int chunk, int chunks) {
    copies.finish_oldest();
    sync_block();
    fetch(chunk + kAhead, chunks);
    return shared<Stages>().stage[chunk % (kAhead + 1)];
  }

  DEVICE void fetch(int chunk, int chunks) {
    copies.start(&shared<Stages>().stage[chunk % (kAhead + 1)].slab[warp()][lane()],
                 chunk < chunks
                     ? slabs + (size_t(blockIdx.x) * chunks + chunk) * kThreads + threadIdx.x
                     : nullptr);
  }
};

template <class Source>
DEVICE void linear(Source&& source, const uint4* weights, const float* bias, float* output,
                   int rows, int inputs, int outputs, Activation activation) {
  constexpr int kSlabs = Source::kSlabs;
  const int chunks = divide_up(inputs, kChunkColumns);
  const int panel = blockIdx.y * kSlabs + warp();
  const bool has_panel = panel * kPanelRows < outputs;

  Sums sums[kSlabs];
  source.start(chunks);
  Fragments next_weights = {};
  if (has_panel) next_weights = load_fragments(weights, panel, chunks, 0);
  for (int chunk = 0; chunk < chunks; ++chunk) {
    const Fragments fragments = next_weights;
    if (has_panel && chunk + 1 < chunks)
      next_weights = load_fragments(weights, panel, chunks, chunk + 1);
    const Stage<kSlabs>& stage = source.get(chunk, chunks);
    if (!has_panel) continue;
#pragma unroll
    for (int slab = 0; slab < kSlabs; ++slab)
      sums[slab].add(fragments, uint4(stage.slab[slab][lane()]));
  }

#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const int column = panel * kPanelRows + Sums::weight_row(i);
    if (column >= outputs) continue;
    const float offset = bias[column];
#pragma unroll
    for (int k = 0; k < 2 * kSlabs; ++k) {
      const int to = (blockIdx.x * kSlabs + k / 2) * kSlabRows + Sums::input_row(k % 2);
      if (to < rows) {
        output[size_t(to) * outputs + column] =
            activate(activation, sums[k / 2].at(i, k % 2) + offset);
      }
    }
  }
}

KERNEL(linear_half_tiled, 8 * kWarpSize, const float* __restrict__ input,
       const uint4* __restrict__ weights, const float* __restrict__ bias,
       float* __restrict__ output, int rows, int inputs, int outputs, Activation activation) {
  linear(FromFloats<8>(input, rows, inputs), weights, bias, output, rows, inputs, outputs,
         activation);
}

KERNEL(linear_half_small, 4 * kWarpSize, const float* __restrict__ input,
       const uint4* __restrict__ weights, const float* __restrict__ bias,
       float* __restrict__ output, int rows, int inputs, int outputs, Activation activation) {
  linear(FromFloats<4>(input, rows, inputs), weights, bias, output, rows, inputs, outputs,
         activation);
}

KERNEL(linear_half_piped, 8 * kWarpSize, const uint4* __restrict__ input,
       const uint4* __restrict__ weights, const float* __restrict__ bias,
       float* __restrict__ output, int rows, int inputs, int outputs, Activation activation) {
  linear(FromSlabs(input), weights, bias, output, rows, inputs, outputs, activation);
}

// Rounds the input of linear_half_piped, and lays it out as that stages it. Grid: (rows / 64,
// inputs / 32).
KERNEL(to_slabs, FromSlabs::kThreads, const float* __restrict__ input, uint4* __restrict__ slabs,
       int rows, int inputs) {
  slabs[(size_t(blockIdx.x) * gridDim.y + blockIdx.y) * FromSlabs::kThreads + threadIdx.x] =
      load_octet(own_row<FromSlabs::kSlabs>(input, rows, inputs), blockIdx.y, inputs).as_halves();
}

}  // namespace nestner::tiled

// One step of an LSTM layer whose weights do not fit on chip: over 256 units, or in f32.
//
//   gates, output, weights  as in lstm.cuh; the last step's state is read back from `output`
//   spans                   [running or more], longest first
//   cells                   [sequences, directions, hidden]  f32; need not be set at step 0
//   grid                    (hidden / 8, running / 32, directions)
//
// A block multiplies one panel with up to 32 states (patch.cuh) and advances those cells, so the
// gates never reach device memory. Any hidden size.
#include "lstm.cuh"
#include "patch.cuh"

namespace nestner::stepwise {

template <class Weight>
DEVICE void advance(const LstmLayer& layer, const Weight* weights, const Span* spans, int running,
                    float* cells, int step) {
  Patch& patch = shared<Patch>();
  const int first = blockIdx.y * Patch::kRows;
  const int count = min(Patch::kRows, running - first);
  if (step > 0) {
    patch.multiply(weights, blockIdx.z * gridDim.x + blockIdx.x, layer.hidden, count,
                   [&](int i) { return layer.state(spans[first + i], step - 1); });
  }

  static_assert(Patch::kThreads == Patch::kRows * kPanelUnits);
  const int sequence = threadIdx.x / kPanelUnits;
  const int unit = blockIdx.x * kPanelUnits + threadIdx.x % kPanelUnits;
  if (sequence >= count || unit >= layer.hidden) return;
  const Span span = spans[first + sequence];
  float gates[kGates];
  layer.load_gates(span, step, unit, gates);
  float& stored = cells[(size_t(first + sequence) * gridDim.z + blockIdx.z) * layer.hidden + unit];
  float cell = 0;
  if (step > 0) {
    cell = stored;
#pragma unroll
    for (int gate = 0; gate < kGates; ++gate) {
      gates[gate] += patch.at(sequence, gate * kPanelUnits + unit % kPanelUnits);
    }
  }
  layer.state(span, step)[unit] = advance_cell(gates, cell);
  stored = cell;
}

KERNEL(lstm_step_half, Patch::kThreads, const float* __restrict__ gates,
       const uint4* __restrict__ weights, float* output, const Span* __restrict__ spans,
       int running, int hidden, int backward_mask, float* cells, int step) {
  advance({gates, output, hidden, backward_mask}, weights, spans, running, cells, step);
}

ROOMY_KERNEL(lstm_step_float, Patch::kThreads, const float* __restrict__ gates,
             const float* __restrict__ weights, float* output, const Span* __restrict__ spans,
             int running, int hidden, int backward_mask, float* cells, int step) {
  advance({gates, output, hidden, backward_mask}, weights, spans, running, cells, step);
}

}  // namespace nestner::stepwise

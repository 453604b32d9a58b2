// output = activation(input * weights^T + bias): on tensor cores for few rows, and in plain f32.
//
//   input    [rows, inputs]   f32
//   weights  f16 or f32 panels (panel.cuh)
//   output   [rows, outputs]  f32, summed in f32
//   grid     (rows / 32, outputs / 32)
//
// Small patches spread even one sentence over many multiprocessors; see patch.cuh. Any sizes.
// Reference: EjmlDense.apply.
#include "patch.cuh"

namespace nestner::patched {

template <class Weight>
DEVICE void linear(const float* input, const Weight* weights, const float* bias, float* output,
                   int rows, int inputs, int outputs, Activation activation) {
  Patch& patch = shared<Patch>();
  const size_t first_row = size_t(blockIdx.x) * Patch::kRows;
  const int own_rows = min(Patch::kRows, rows - int(first_row));
  patch.multiply(weights, blockIdx.y, inputs, own_rows,
                 [&](int row) { return input + (first_row + row) * inputs; });

  const int column = blockIdx.y * kPanelRows + lane();
  if (column >= outputs) return;
  const float offset = bias[column];
  for (int row = warp(); row < own_rows; row += Patch::kWarps) {
    output[(first_row + row) * outputs + column] =
        activate(activation, patch.at(row, lane()) + offset);
  }
}

KERNEL(linear_half_patch, Patch::kThreads, const float* __restrict__ input,
       const uint4* __restrict__ weights, const float* __restrict__ bias,
       float* __restrict__ output, int rows, int inputs, int outputs, Activation activation) {
  linear(input, weights, bias, output, rows, inputs, outputs, activation);
}

KERNEL(linear_float, Patch::kThreads, const float* __restrict__ input,
       const float* __restrict__ weights, const float* __restrict__ bias,
       float* __restrict__ output, int rows, int inputs, int outputs, Activation activation) {
  linear(input, weights, bias, output, rows, inputs, outputs, activation);
}

}  // namespace nestner::patched

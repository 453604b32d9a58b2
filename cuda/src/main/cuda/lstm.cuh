// What the LSTM kernels share. In all of them the grid's z is the direction.
//
//   gates    [rows, directions, 4, hidden]  f32; the input product plus both biases
//   output   [rows, directions, hidden]     f32
//   weights  panels (panel.cuh), one direction after the other. Panel p holds units 8p to 8p + 7:
//            row 8g + u is gate g (input, forget, cell, output) of unit 8p + u.
//
// That order leaves all four gates of a unit in one lane's sums. Reference: EjmlLstm.run.
#pragma once

#include "panel.cuh"

namespace nestner {

constexpr int kGates = 4;
constexpr int kPanelUnits = kPanelRows / kGates;

struct LstmLayer {
  const float* gates;
  float* output;
  int hidden;
  int backward_mask;  // bit d: direction d reads from the last row to the first

  DEVICE void load_gates(Span span, int step, int unit, float (&into)[kGates]) const {
    const float* from = gates + slot(span, step) * kGates * hidden + unit;
#pragma unroll
    for (int gate = 0; gate < kGates; ++gate) into[gate] = from[gate * hidden];
  }

  DEVICE float* state(Span span, int step) const { return output + slot(span, step) * hidden; }

  DEVICE size_t slot(Span span, int step) const {
    const bool backward = backward_mask >> blockIdx.z & 1;
    const int row = span.start + (backward ? span.length - 1 - step : step);
    return size_t(row) * gridDim.z + blockIdx.z;
  }
};

// Advances one unit, and returns its output.
DEVICE float advance_cell(const float (&gates)[kGates], float& cell) {
  cell = sigmoid(gates[1]) * cell + sigmoid(gates[0]) * fast_tanh(gates[2]);
  return sigmoid(gates[3]) * fast_tanh(cell);
}

}  // namespace nestner

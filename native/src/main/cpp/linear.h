// output = activation(input * weights^T + bias), for the outputs of some blocks.
//
//   input    [rows, inputs]   fp32
//   output   [rows, outputs]  fp32; threads may fill different blocks at once
//   staging  StagingBytes for LinearRows rows; used by int8 alone
//   again    whether the last call with this staging had the same input
//
// Rows are taken in slabs that stay in L2 while the weights stream past once.
#pragma once

#include "product.h"

namespace nestner {
namespace {

int LinearRows(Format format, int inputs) {
  constexpr int64_t kSlabBytes = 200 << 10;
  constexpr int kMultiple = 30;
  int64_t fitting = kSlabBytes / StagingBytes(format, Depth(format, inputs), kMultiple);
  return kMultiple * Max<int64_t>(2, Min<int64_t>(6, fitting));
}

void PackDense(const float* weights, const float* bias, Packed matrix) {
  Clear(matrix, CeilDiv(matrix.outputs, kBlock));
  for (int output = 0; output < matrix.outputs; output++) {
    PackOutput(weights + int64_t{output} * matrix.inputs, bias[output], output, matrix);
  }
}

// The last block, where the output's rows have no room for all of it.
void MultiplyRagged(Rows<const char> staged, int rows, Packed matrix, Activation activation,
                    float* output) {
  constexpr int kRows = 30;
  int block = matrix.outputs / kBlock;
  float whole[kRows][kBlock];
  for (int64_t first = 0; first < rows; first += kRows) {
    int count = Min<int64_t>(kRows, rows - first);
    Multiply({staged.data + first * staged.stride, staged.stride}, count, matrix,
             {block, block + 1}, activation, {whole[0], kBlock});
    for (int row = 0; row < count; row++) {
      __builtin_memcpy(output + (first + row) * matrix.outputs + block * kBlock, whole[row],
                       sizeof(float) * (matrix.outputs % kBlock));
    }
  }
}

void Linear(Packed matrix, Range blocks, const float* input, int rows, Activation activation,
            float* output, char* staging, bool again) {
  // Even slabs, since a short last one would read all the weights for little work.
  int slab = CeilDiv(rows, CeilDiv(rows, LinearRows(matrix.format, matrix.inputs)));
  Range whole{blocks.from, Min(blocks.to, matrix.outputs / kBlock)};
  for (int64_t first = 0; first < rows; first += slab) {
    int count = Min<int64_t>(slab, rows - first);
    const float* source = input + first * matrix.inputs;
    Rows<const char> staged{reinterpret_cast<const char*>(source),
                            StagedRowBytes(matrix.format, matrix.inputs)};
    if (matrix.format == Format::kInt8) {
      for (int64_t row = 0; row < count && !(again && count == rows); row++) {
        QuantizeRow(source + row * matrix.inputs, matrix.inputs, staging + row * staged.stride);
      }
      staged.data = staging;
    }
    float* target = output + first * matrix.outputs;
    Multiply(staged, count, matrix, whole, activation,
             {target + blocks.from * kBlock, matrix.outputs});
    if (whole.to < blocks.to) MultiplyRagged(staged, count, matrix, activation, target);
  }
}

}  // namespace
}  // namespace nestner

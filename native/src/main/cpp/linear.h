// output = activation(input * weights^T + bias), for the outputs of some blocks.
//
//   input    [rows, inputs]   fp32
//   output   [rows, outputs]  fp32; threads may fill different blocks at once
//   staging  StagingBytes for LinearRows rows; used by int8 alone
//
// Rows are taken in slabs that stay in L2 while the weights stream past once.
#pragma once

#include "product.h"

namespace nestner {
namespace {

int LinearRows(Format format, int inputs) {
  constexpr int64_t kSlabBytes = 200 << 10;
  return kChunk *
         Max<int64_t>(1, Min<int64_t>(4, kSlabBytes / StagingBytes(format, inputs, kChunk)));
}

void PackDense(const float* weights, const float* bias, Packed matrix) {
  Clear(matrix, CeilDiv(matrix.outputs, kBlock));
  for (int output = 0; output < matrix.outputs; output++) {
    PackOutput(weights + int64_t{output} * matrix.inputs, bias[output], output, matrix);
  }
}

// The product of rows that are already staged.
void Multiply(Rows<const char> staged, int rows, Packed matrix, Range blocks, Activation activation,
              Rows<float> output) {
  BlockSums sums[kChunk];
  for (int block = blocks.from; block < blocks.to; block++) {
    int columns = Min(kBlock, matrix.outputs - block * kBlock);
    for (int first = 0; first < rows; first += kChunk) {
      int count = Min(kChunk, rows - first);
      float* corner = output.data + first * output.stride + block * kBlock;
      // No hardware prefetcher follows a column of short stores; these arrive during the product.
      for (int row = 0; row < count; row++) {
        for (int at = 0; at < columns; at += 16)
          __builtin_prefetch(corner + row * output.stride + at, 1, 2);
      }
      MultiplyBlock({staged.data + first * staged.stride, staged.stride}, count, matrix, block,
                    sums);
      for (int row = 0; row < count; row++) {
        float* target = corner + row * output.stride;
        for (int at = 0; at < columns; at += kLanes) {
          StoreUpTo(target + at, columns - at, Activate(activation, sums[row][at / kLanes]));
        }
      }
    }
  }
}

void Linear(Packed matrix, Range blocks, const float* input, int rows, Activation activation,
            float* output, char* staging) {
  int slab = LinearRows(matrix.format, matrix.inputs);
  int64_t stride = StagedRowBytes(matrix.format, matrix.inputs);
  for (int64_t first = 0; first < rows; first += slab) {
    int count = Min<int64_t>(slab, rows - first);
    const float* source = input + first * matrix.inputs;
    const char* staged = reinterpret_cast<const char*>(source);
    if (matrix.format == Format::kInt8) {
      for (int64_t row = 0; row < count; row++) {
        QuantizeRow(source + row * matrix.inputs, matrix.inputs, staging + row * stride);
      }
      staged = staging;
    }
    Multiply({staged, stride}, count, matrix, blocks, activation,
             {output + first * matrix.outputs, matrix.outputs});
  }
}

}  // namespace
}  // namespace nestner

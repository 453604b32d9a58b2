// Scaled dot-product attention for some heads of one sequence, in fp32.
//
//   qkv      [length, 3 * width]  queries, keys, values
//   output   [length, width]
//   scratch  AttentionBytes
//
// A head's keys and values are packed like weights, so both products run on the tiles of product.h.
// Queries go kChunk at a time: the scores stay in cache, and memory grows only with the length.
#pragma once

#include "linear.h"

namespace nestner {
namespace {

int64_t Fp32MatrixBytes(int inputs, int outputs) {
  return CeilDiv(outputs, kBlock) * BlockBytes(Format::kFp32, inputs);
}

int64_t AttentionBytes(int length, int head_width) {
  return Fp32MatrixBytes(head_width, length) + Fp32MatrixBytes(length, head_width) +
         int64_t{sizeof(float)} * kChunk * RoundUp(length, kLanes);
}

// Values are already inputs by outputs, so packing them is a copy.
void PackValues(Rows<const float> values, Packed matrix) {
  Clear(matrix, CeilDiv(matrix.outputs, kBlock));
  for (int at = 0; at < matrix.outputs; at += kLanes) {
    char* panel = matrix.data + at / kPanel * PanelBytes(Format::kFp32, matrix.inputs);
    float* packed = reinterpret_cast<float*>(panel + sizeof(PanelHeader)) + at % kPanel;
    for (int64_t k = 0; k < matrix.inputs; k++) {
      Store(packed + k * kPanel,
            LoadUpTo(values.data + k * values.stride + at, matrix.outputs - at));
    }
  }
}

void Softmax(float* scores, int length, float scale) {
  int padded = RoundUp(length, kLanes);
  for (int i = length; i < padded; i++) scores[i] = -kInfinity;
  for (int i = 0; i < padded; i += kLanes) Store(scores + i, Load(scores + i) * scale);
  float share = 1 / ShiftedExps(scores, padded, LargestOf(scores, padded), scores);
  for (int i = 0; i < padded; i += kLanes) Store(scores + i, Load(scores + i) * share);
}

void MultiplyFloats(Rows<const float> input, int rows, Packed matrix, Rows<float> output) {
  Rows<const char> staged{reinterpret_cast<const char*>(input.data), 4 * input.stride};
  Multiply(staged, rows, matrix, {0, CeilDiv(matrix.outputs, kBlock)}, Activation::kNone, output);
}

void Attention(const float* qkv, int length, int width, int head_width, Range heads, float* output,
               char* scratch) {
  Packed keys{Format::kFp32, scratch, head_width, length};
  Packed values{Format::kFp32, keys.data + Fp32MatrixBytes(head_width, length), length, head_width};
  Rows<float> scores{reinterpret_cast<float*>(values.data + Fp32MatrixBytes(length, head_width)),
                     RoundUp(length, kLanes)};
  int64_t stride = 3 * width;
  float scale = 1 / __builtin_sqrtf(head_width);
  for (int column = heads.from * head_width; column < heads.to * head_width; column += head_width) {
    Clear(keys, CeilDiv(length, kBlock));
    for (int row = 0; row < length; row++)
      PackOutput(qkv + row * stride + width + column, 0, row, keys);
    PackValues({qkv + 2 * width + column, stride}, values);
    for (int64_t first = 0; first < length; first += kChunk) {
      int count = Min<int64_t>(kChunk, length - first);
      MultiplyFloats({qkv + first * stride + column, stride}, count, keys, scores);
      for (int row = 0; row < count; row++)
        Softmax(scores.data + row * scores.stride, length, scale);
      MultiplyFloats({scores.data, scores.stride}, count, values,
                     {output + first * width + column, width});
    }
  }
}

}  // namespace
}  // namespace nestner

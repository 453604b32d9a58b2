// Packs a weight matrix, once, into the order in which products read it.
//
// Outputs are grouped into panels of two vectors, and two panels make a block, the unit of work.
// Outputs past the matrix's last are zero. A panel is a PanelHeader and then its weights:
//
//   fp32, fp16  [inputs][kPanel]
//   int8        [inputs / 4][kPanel][4], with inputs padded to a multiple of 8
//
// Why int8 has its own scale rule: AVX2 sums byte products in 16 bits and saturates. Each output's
// scale is therefore chosen so that, of any four weights that share a 16-bit sum, the positive ones
// add up to at most 128, and so do the negative ones. Then even inputs of 255 cannot overflow. That
// costs typical weights under one bit, keeps all eight bits of the inputs, and saves a quarter of
// the multiplications that widening after every pair would take.
#pragma once

#include "kernels.h"
#include "vec.h"

namespace nestner {
namespace {

constexpr int kPanel = 2 * kLanes;
constexpr int kBlock = 2 * kPanel;
constexpr int kInt8Step = 8;

struct PanelHeader {
  float bias[kPanel];
  float scale[kPanel];    // int8 only
  float total[kPanel];    // int8 only: the sum of an output's weights, for the inputs' offset
  int32_t start[kPanel];  // int8 only: what makes up for kByteShift
};

int64_t PanelBytes(Format format, int inputs) {
  int64_t per_output = format == Format::kInt8   ? RoundUp(inputs, kInt8Step)
                       : format == Format::kFp16 ? int64_t{2} * inputs
                                                 : int64_t{4} * inputs;
  return sizeof(PanelHeader) + per_output * kPanel;
}

int64_t BlockBytes(Format format, int inputs) { return 2 * PanelBytes(format, inputs); }

// Rounds to the nearest half, ties to even, and saturates.
uint16_t ToHalf(float value) {
  float rebased = Min(__builtin_fabsf(value), 65504.f) * 0x1p-112f;
  uint32_t bits = Load<uint32_t>(&rebased);
  return (Load<uint32_t>(&value) >> 16 & 0x8000) | (bits + 0xFFF + (bits >> 13 & 1)) >> 13;
}

// Inputs 0, 1, 4 and 5 of every eight share a 16-bit sum, as do 2, 3, 6 and 7.
float Int8Scale(const float* weights, int inputs) {
  float heaviest = 0;
  for (int first = 0; first < inputs; first += kInt8Step) {
    float sum[2] = {}, magnitude[2] = {};
    for (int k = 0; k < Min(kInt8Step, inputs - first); k++) {
      sum[k / 2 % 2] += weights[first + k];
      magnitude[k / 2 % 2] += __builtin_fabsf(weights[first + k]);
    }
    for (int group = 0; group < 2; group++) {
      heaviest = Max(heaviest, (magnitude[group] + __builtin_fabsf(sum[group])) / 2);
    }
  }
  // Rounding adds at most a half to each of the four.
  return Max(heaviest / 126, 1e-30f);
}

void PackInt8Output(const float* weights, int inputs, int column, PanelHeader* header) {
  int8_t* packed = reinterpret_cast<int8_t*>(header + 1) + 4 * column;
  float scale = Int8Scale(weights, inputs);
  float inverse = 1 / scale;
  int total = 0;
  for (int k = 0; k < inputs; k++) {
    // Weights so large that their sum overflowed have an inverse of 0, and so become 0.
    int value = static_cast<int>(weights[k] * inverse + 128.5f) - 128;
    packed[int64_t{k / 4} * 4 * kPanel + k % 4] = static_cast<int8_t>(value);
    total += value;
  }
  header->scale[column] = scale;
  header->total[column] = scale * total;
  header->start[column] = kByteShift * total;
}

void Clear(Packed matrix, int blocks) {
  __builtin_memset(matrix.data, 0, blocks * BlockBytes(matrix.format, matrix.inputs));
}

// Packs one output's contiguous weights at a position of the cleared matrix.
void PackOutput(const float* weights, float bias, int position, Packed matrix) {
  char* panel = matrix.data + position / kPanel * PanelBytes(matrix.format, matrix.inputs);
  auto* header = reinterpret_cast<PanelHeader*>(panel);
  int column = position % kPanel;
  header->bias[column] = bias;
  if (matrix.format == Format::kInt8) {
    PackInt8Output(weights, matrix.inputs, column, header);
  } else if (matrix.format == Format::kFp16) {
    auto* packed = reinterpret_cast<uint16_t*>(header + 1) + column;
    for (int64_t k = 0; k < matrix.inputs; k++) packed[k * kPanel] = ToHalf(weights[k]);
  } else {
    auto* packed = reinterpret_cast<float*>(header + 1) + column;
    for (int64_t k = 0; k < matrix.inputs; k++) packed[k * kPanel] = weights[k];
  }
}

}  // namespace
}  // namespace nestner

// Shuffles and tensor-core products. Lanes leave their operands, and the last computes for all.
#include <cmath>
#include <cstring>

#include "threads.h"

namespace driver_double {
namespace {

template <class To, class From>
To same_bits(From from) {
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

float from_half(uint32_t half) {
  // Scaling moves the exponent to float's bias, and gets subnormals right.
  const uint32_t magnitude = (half & 0x7FFF) << 13;
  const uint32_t special = (half & 0x7C00) == 0x7C00 ? 0x7F800000 : 0;
  const uint32_t scaled = same_bits<uint32_t>(same_bits<float>(magnitude) * 0x1p112f);
  return same_bits<float>(scaled | special | (half & 0x8000) << 16);
}

template <size_t kWords>
void unpack(const void* words, float* halves) {
  uint16_t packed[2 * kWords];
  memcpy(packed, words, sizeof packed);
  for (size_t i = 0; i < 2 * kWords; ++i) halves[i] = from_half(packed[i]);
}

// The PTX manual's fragments for mma.m16n8k16, where lane = 4 * g + q:
//   register r of A holds row g + 8 * (r % 2), columns 2 * q + 8 * (r / 2) and the next
//   register r of B holds column g, rows 2 * q + 8 * r and the next
//   element i of the result is row g + 8 * (i / 2), column 2 * q + i % 2
void multiply_fragments(Warp& warp) {
  using Row = float __attribute__((vector_size(32)));
  float a[8][4][4][2];  // g, q, register, half
  float b[8][4][2][2];
  unpack<4 * kWarpSize>(warp.a, &a[0][0][0][0]);
  unpack<2 * kWarpSize>(warp.b, &b[0][0][0][0]);
  Row rows[16] = {};
  for (int k = 0; k < 16; ++k) {
    const int q = k % 8 / 2;
    Row b_row = {};
    for (int g = 0; g < 8; ++g) b_row[g] = b[g][q][k / 8][k % 2];
    for (int row = 0; row < 16; ++row)
      rows[row] += a[row % 8][q][row / 8 + k / 8 * 2][k % 2] * b_row;
  }
  for (unsigned lane = 0; lane < kWarpSize; ++lane) {
    for (int i = 0; i < 4; ++i) {
      warp.result[lane][i] = rows[lane / 4 + 8 * (i / 2)][2 * (lane % 4) + i % 2];
    }
  }
}

}  // namespace

float shuffle_xor(float value, int lanes) {
  Warp& warp = *running->warp;
  const unsigned lane = running->lane();
  warp.b[lane][0] = same_bits<uint32_t>(value);
  if (arrive(warp.exchange)) {
    for (unsigned i = 0; i < kWarpSize; ++i) warp.result[i][0] = same_bits<float>(warp.b[i][0]);
    release(warp.exchange);
  }
  return warp.result[lane ^ lanes][0];
}

Floats multiply(Words a, uint32_t b0, uint32_t b1) {
  Warp& warp = *running->warp;
  const unsigned lane = running->lane();
  warp.a[lane] = a;
  warp.b[lane][0] = b0;
  warp.b[lane][1] = b1;
  if (arrive(warp.exchange)) {
    multiply_fragments(warp);
    release(warp.exchange);
  }
  return warp.result[lane];
}

uint16_t to_half(float value) {
  const uint32_t sign = same_bits<uint32_t>(value) >> 16 & 0x8000;
  const float magnitude = std::fabs(value);
  if (!(magnitude < 65520)) return sign | (std::isnan(value) ? 0x7E00 : 0x7C00);
  const int exponent = std::max(int(same_bits<uint32_t>(magnitude) >> 23) - 127, -14);
  const float scale = same_bits<float>(uint32_t(127 + 10 - exponent) << 23);
  return sign | (((exponent + 14) << 10) + int(std::nearbyint(magnitude * scale)));
}

}  // namespace driver_double

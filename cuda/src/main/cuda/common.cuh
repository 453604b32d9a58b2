// What most kernels share: warp reductions, sequence bounds and activations.
#pragma once

#include "simt.cuh"

namespace nestner {

constexpr int kWarpSize = 32;

// The rows of one sequence. Kernels get these longest first, so the sequences that still run at
// any step are a prefix, and the longest block starts first.
struct alignas(8) Span {
  int start;
  int length;
};

DEVICE int lane() { return threadIdx.x % kWarpSize; }
DEVICE int warp() { return threadIdx.x / kWarpSize; }
DEVICE int divide_up(int count, int size) { return (count + size - 1) / size; }

DEVICE float warp_sum(float value) {
#pragma unroll
  for (int lanes = kWarpSize / 2; lanes > 0; lanes /= 2) value += shuffle_xor(value, lanes);
  return value;
}

DEVICE float warp_max(float value) {
#pragma unroll
  for (int lanes = kWarpSize / 2; lanes > 0; lanes /= 2) {
    value = fmaxf(value, shuffle_xor(value, lanes));
  }
  return value;
}

// Sums in a fixed order, one fused multiply-add a term.
DEVICE float add_dot(float sum, const float4& a, const float4& b) {
  return fmaf(a.w, b.w, fmaf(a.z, b.z, fmaf(a.y, b.y, fmaf(a.x, b.x, sum))));
}

DEVICE float sigmoid(float x) { return fast_reciprocal(1 + fast_exp(-x)); }
DEVICE float fast_tanh(float x) { return 2 * sigmoid(2 * x) - 1; }

// In the order of Java's Activation.
enum Activation : int { kNone, kGelu, kGeluTanh, kRelu, kSilu, kTanh };

DEVICE float activate(Activation activation, float x) {
  constexpr float kSqrtHalf = 0.70710678f;
  constexpr float kSqrtTwoOverPi = 0.79788456f;
  if (activation == kNone) return x;
  if (activation == kGelu) return 0.5f * x * (1 + erff(kSqrtHalf * x));
  if (activation == kRelu) return fmaxf(x, 0);
  if (activation == kSilu) return x * sigmoid(x);
  if (activation == kTanh) return fast_tanh(x);
  return x * sigmoid(2 * kSqrtTwoOverPi * (x + 0.044715f * x * x * x));
}

}  // namespace nestner

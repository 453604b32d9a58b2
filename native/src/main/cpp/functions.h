// Elementary functions on whole vectors, good to a few units in fp32's last place.
#pragma once

#include "kernels.h"
#include "vec.h"

namespace nestner {
namespace {

constexpr float kLn2 = 0.693147181f;

// Adding this to a small float leaves its nearest integer in the low bits.
constexpr float kRounder = 0x1.8p23f;

// e^(factor * x), with the exponent held within `limit` (at most 87) of zero. NaN stays NaN.
NESTNER_INLINE Floats ClampedExp(Floats x, float factor, float limit) {
  Floats power = Min(Splat(limit / kLn2), Max(Splat(-limit / kLn2), x * (factor / kLn2)));
  Floats rounded = power + kRounder;
  Floats rest = power - (rounded - kRounder);
  // The Taylor series of 2^rest, whose seventh term is below 1.2e-7 for |rest| <= 1/2.
  constexpr float k2 = kLn2 * kLn2 / 2, k3 = k2 * kLn2 / 3, k4 = k3 * kLn2 / 4;
  constexpr float k5 = k4 * kLn2 / 5, k6 = k5 * kLn2 / 6;
  Floats series = Fma(Fma(Splat(k6), rest, Splat(k5)), rest, Splat(k4));
  series = Fma(Fma(series, rest, Splat(k3)), rest, Splat(k2));
  series = Fma(Fma(series, rest, Splat(kLn2)), rest, Splat(1));
  return series * Floats((Bits(rounded) + 127) << 23);
}

// e^x for x <= 0, but zero below e^-50, so that later products do not become slow denormals.
NESTNER_INLINE Floats ExpOrZero(Floats x) { return x < -50.f ? Floats{} : ClampedExp(x, 1, 50); }

// The logarithm of positive normal floats.
NESTNER_INLINE Floats Log(Floats x) {
  constexpr uint32_t kSqrtHalf = 0x3F3504F3;
  Ints exponent = Ints(Bits(x) - kSqrtHalf) >> 23;
  Floats mantissa = Floats(Bits(x) - (Bits(exponent) << 23));
  Floats s = (mantissa - 1.f) / (mantissa + 1.f);
  Floats square = s * s;
  Floats series = Fma(Fma(Splat(2.f / 7), square, Splat(2.f / 5)), square, Splat(2.f / 3));
  return Fma(__builtin_convertvector(exponent, Floats), Splat(kLn2),
             s * Fma(series, square, Splat(2)));
}

// By Abramowitz and Stegun's formula 7.1.26 for erf, which is within 1.5e-7.
NESTNER_INLINE Floats Gelu(Floats x) {
  Floats t = 1.f / Fma(Max(x, -x), Splat(0.3275911f * 0.707106781f), Splat(1));
  Floats series = Fma(Fma(Splat(1.061405429f), t, Splat(-1.453152027f)), t, Splat(1.421413741f));
  series = Fma(Fma(series, t, Splat(-0.284496736f)), t, Splat(0.254829592f));
  Floats tail = 0.5f * t * series * ClampedExp(x * x, -0.5f, 40);
  return x * (x < 0.f ? tail : 1.f - tail);
}

NESTNER_INLINE Floats GeluTanh(Floats x) {
  return x / (1.f + ClampedExp(Fma(x * x * x, Splat(0.044715f), x), -2 * 0.797884561f, 40));
}

NESTNER_INLINE Floats Activate(Activation activation, Floats x) {
  if (activation == Activation::kNone) return x;
  return activation == Activation::kGelu ? Gelu(x) : GeluTanh(x);
}

// The largest of `count` floats, a multiple of kLanes.
NESTNER_INLINE float LargestOf(const float* values, int count) {
  Floats largest = Load(values);
  for (int i = kLanes; i < count; i += kLanes) largest = Max(largest, Load(values + i));
  return Largest(largest);
}

// Writes e^(value - shift) for `count` floats, a multiple of kLanes, and returns their sum.
NESTNER_INLINE float ShiftedExps(const float* values, int count, float shift, float* exps) {
  Floats total{};
  for (int i = 0; i < count; i += kLanes) {
    Floats value = ExpOrZero(Load(values + i) - shift);
    Store(exps + i, value);
    total += value;
  }
  return Sum(total);
}

}  // namespace
}  // namespace nestner

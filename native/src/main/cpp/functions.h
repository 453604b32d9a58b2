// Elementary functions on whole vectors, good to a few units in fp32's last place.
#pragma once

#include "kernels.h"
#include "vec.h"

namespace nestner {
namespace {

constexpr float kLn2 = 0.693147181f;

// Adding this to a small float leaves its nearest integer in the low bits.
constexpr float kRounder = 0x1.8p23f;

// e^(factor * x), for an exponent within 87 of zero. NaN stays NaN.
NESTNER_INLINE Floats Exp(Floats x, float factor) {
  Floats rounded = Fma(x, Splat(factor / kLn2), Splat(kRounder));
  Floats rest = Fma(x, Splat(factor / kLn2), kRounder - rounded);
  // The minimax polynomial for 2^rest, within 1e-7 for |rest| <= 1/2.
  Floats series =
      Fma(Fma(Splat(0.00132647291f), rest, Splat(0.00967151318f)), rest, Splat(0.0555073374f));
  series = Fma(Fma(series, rest, Splat(0.240222421f)), rest, Splat(0.693146978f));
  return Floats(Bits(Fma(series, rest, Splat(1))) + (Bits(rounded) << 23));
}

// The same, with the exponent held within `limit` of zero.
NESTNER_INLINE Floats ClampedExp(Floats x, float factor, float limit) {
  Floats bound = Splat(limit / __builtin_fabsf(factor));
  return Exp(Min(bound, Max(-bound, x)), factor);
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

// The normal distribution's tail is the exponential of a minimax polynomial, which is within 1.2e-7
// of the result.
NESTNER_INLINE Floats Gelu(Floats x) {
  Floats size = Min(Splat(6), Floats(Bits(x) & 0x7FFFFFFF));
  Floats series =
      Fma(Fma(Splat(1.91771442e-05f), size, Splat(-0.000499425064f)), size, Splat(0.00548723789f));
  series = Fma(Fma(series, size, Splat(-0.0368416085f)), size, Splat(-0.318133599f));
  series = Fma(Fma(series, size, Splat(-0.797907171f)), size, Splat(-0.693146731f));
  return Fma(-size, Exp(series, 1), Max(Floats{}, x));
}

NESTNER_INLINE Floats GeluTanh(Floats x) {
  return x / (1.f + ClampedExp(Fma(x * x * x, Splat(0.044715f), x), -2 * 0.797884561f, 40));
}

NESTNER_INLINE Floats Sigmoid(Floats x) { return 1.f / (1.f + ClampedExp(x, -1, 40)); }
NESTNER_INLINE Floats Tanh(Floats x) { return 2.f / (1.f + ClampedExp(x, -2, 40)) - 1.f; }
NESTNER_INLINE Floats Relu(Floats x) { return Max(Floats{}, x); }
NESTNER_INLINE Floats Silu(Floats x) { return x * Sigmoid(x); }

// A minimax polynomial within 2e-4, at a third of the work. That is far below what int8 loses.
NESTNER_INLINE Floats CoarseGelu(Floats x) {
  Floats raised = Max(Splat(-4), x);
  Floats clamped = Min(Splat(4), raised);
  Floats square = clamped * clamped;
  Floats series = Fma(Splat(2.25883526e-08f), square, Splat(-1.58883468e-06f));
  series = Fma(Fma(series, square, Splat(4.77640398e-05f)), square, Splat(-0.000812188985f));
  series = Fma(Fma(series, square, Splat(0.00876369843f)), square, Splat(-0.0645544288f));
  return raised * Fma(Fma(series, square, Splat(0.397870278f)), clamped, Splat(0.5f));
}

// Changes `rows` rows of an even number of vectors in place.
using VectorFunction = void (*)(Rows<float> values, int rows, int vectors);

template <Floats kFunction(Floats)>
void Apply(Rows<float> values, int rows, int vectors) {
  for (int row = 0; row < rows; row++) {
    for (int vector = 0; vector < vectors; vector += 2) {
      float* at = values.data + row * values.stride + vector * kLanes;
      Floats first = kFunction(Load(at)), second = kFunction(Load(at + kLanes));
      Store(at, first);
      Store(at + kLanes, second);
    }
  }
}

// Null if there is nothing to apply.
VectorFunction ActivationFunction(Activation activation, Format format) {
  if (activation == Activation::kNone) return nullptr;
  if (activation == Activation::kGeluTanh) return Apply<GeluTanh>;
  if (activation == Activation::kRelu) return Apply<Relu>;
  if (activation == Activation::kSilu) return Apply<Silu>;
  if (activation == Activation::kTanh) return Apply<Tanh>;
  return format == Format::kInt8 ? Apply<CoarseGelu> : Apply<Gelu>;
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

// Multiply-adds on registers alone: the ceiling that benchmarks hold the products against.
#pragma once

#include "vec.h"

namespace nestner {
namespace {

// Returns how many scalar multiply-adds it did.
double MultiplyAddPeak(int64_t rounds) {
  constexpr int kChains = 12;
  volatile float opaque = 0.5f;
  Floats factor = Splat(opaque);
  Floats sums[kChains];
  for (Floats& sum : sums) sum = Splat(opaque);
  for (int64_t round = 0; round < rounds; round++) {
    NESTNER_UNROLL
    for (Floats& sum : sums) sum = Fma(sum, factor, factor);
  }
  for (Floats sum : sums) opaque = Sum(sum);
  return static_cast<double>(rounds) * kChains * kLanes;
}

}  // namespace
}  // namespace nestner

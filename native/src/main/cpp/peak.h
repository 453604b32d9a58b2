// The ceilings that benchmarks hold the kernels against: arithmetic on registers alone, and reads.
#pragma once

#include "kernels.h"
#include "vec.h"

namespace nestner {
namespace {

double FloatPeak(int64_t rounds) {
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

// Each sum is also a factor, or the compiler would multiply only once.
double BytePeak(int64_t rounds) {
  constexpr int kChains = kRegisters == 32 ? 24 : 11;
  volatile int32_t opaque = 3;
  Ints first = Ints{} + opaque, second = Ints{} + opaque;
  Ints sums[kChains];
  for (Ints& sum : sums) sum = Ints{} + opaque;
  for (int64_t round = 0; round < rounds; round++) {
    _Pragma("GCC unroll 24") for (Ints& sum : sums) {
      sum = AddByteProducts(sum, sum, first, sum, second);
    }
  }
  for (Ints sum : sums) opaque = Sum(__builtin_convertvector(sum & 1, Floats));
  return static_cast<double>(rounds) * kChains * kLanes * 8;
}

// Returns how many scalar multiply-adds it did.
double MultiplyAddPeak(Format format, int64_t rounds) {
  return format == Format::kInt8 ? BytePeak(rounds) : FloatPeak(rounds);
}

// Reads a block as several streams, since one alone does not keep the memory busy.
void ReadPeak(const char* block, int64_t bytes, int rounds) {
  constexpr int kStreams = 4;
  int64_t stream_bytes = bytes / kStreams / 64 * 64;
  Ints seen[kStreams] = {};
  for (int round = 0; round < rounds; round++) {
    for (int64_t line = 0; line < stream_bytes; line += 64) {
      NESTNER_UNROLL
      for (int stream = 0; stream < kStreams; stream++) {
        for (int at = 0; at < 64; at += kVectorBytes) {
          seen[stream] += Load<Ints>(block + stream * stream_bytes + line + at) & 1;
        }
      }
    }
  }
  volatile float opaque = 0;
  for (Ints sum : seen) opaque = opaque + Sum(__builtin_convertvector(sum, Floats));
}

}  // namespace
}  // namespace nestner

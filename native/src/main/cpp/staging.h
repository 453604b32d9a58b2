// Puts a product's input rows into the form that its tiles read.
//
// For float weights that is the floats themselves. For int8 a row becomes a RowScale and unsigned
// bytes spanning its own range, so that no row's rounding depends on another's.
#pragma once

#include "functions.h"
#include "packing.h"

namespace nestner {
namespace {

// A value is offset + step * byte.
struct RowScale {
  float step;
  float offset;
};

int64_t StagedRowBytes(Format format, int inputs) {
  return format == Format::kInt8 ? int64_t{sizeof(RowScale)} + RoundUp(inputs, 16)
                                 : int64_t{sizeof(float)} * inputs;
}

int64_t StagingBytes(Format format, int inputs, int rows) {
  return rows * StagedRowBytes(format, inputs);
}

// Bytes past the last input are left as they are, since the weights there are zero.
void QuantizeRow(const float* row, int inputs, char* staged) {
  constexpr int kStride = 4 * kLanes;
  int whole = inputs / kStride * kStride;
  Floats first = Splat(row[0]);
  Floats lowest[2] = {first, first}, highest[2] = {first, first};
  for (int k = 0; k < whole; k += kStride) {
    NESTNER_UNROLL
    for (int i = 0; i < 2; i++) {
      Floats a = Load(row + k + 2 * i * kLanes), b = Load(row + k + (2 * i + 1) * kLanes);
      lowest[i] = Min(lowest[i], Min(a, b));
      highest[i] = Max(highest[i], Max(a, b));
    }
  }
  for (int k = whole; k < inputs; k += kLanes) {
    Floats value = LoadUpTo(row + k, inputs - k, row[0]);
    lowest[0] = Min(lowest[0], value);
    highest[0] = Max(highest[0], value);
  }
  float offset = -Largest(-Min(lowest[0], lowest[1]));
  float step = Max((Largest(Max(highest[0], highest[1])) - offset) / 255, 1e-30f);
  Store(staged, RowScale{step, offset});
  Floats inverse = Splat(1 / step);
  auto levels = [&](Floats value) {
    return Ints(Fma(value - offset, inverse, Splat(kRounder + kByteShift))) & 0xFF;
  };
  char* bytes = staged + sizeof(RowScale);
  for (int k = 0; k < whole; k += kStride) {
    const float* at = row + k;
    StoreBytes(bytes + k, levels(Load(at)), levels(Load(at + kLanes)),
               levels(Load(at + 2 * kLanes)), levels(Load(at + 3 * kLanes)));
  }
  for (int k = whole; k < inputs; k += kLanes)
    StoreBytes(bytes + k, levels(LoadUpTo(row + k, inputs - k)));
}

void StageRow(Format format, const float* row, int inputs, char* staged) {
  if (format == Format::kInt8) return QuantizeRow(row, inputs, staged);
  __builtin_memcpy(staged, row, sizeof(float) * inputs);
}

}  // namespace
}  // namespace nestner

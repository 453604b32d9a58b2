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
  Floats lowest = Splat(row[0]), highest = lowest;
  for (int k = 0; k < inputs; k += kLanes) {
    Floats value = LoadUpTo(row + k, inputs - k, row[0]);
    lowest = Min(lowest, value);
    highest = Max(highest, value);
  }
  float offset = -Largest(-lowest);
  float step = Max((Largest(highest) - offset) / 255, 1e-30f);
  Store(staged, RowScale{step, offset});
  Floats inverse = Splat(1 / step);
  for (int k = 0; k < inputs; k += kLanes) {
    Floats rounded = Fma(LoadUpTo(row + k, inputs - k) - offset, inverse, Splat(kRounder));
    StoreBytes(staged + sizeof(RowScale) + k, Ints(rounded) & 0xFF);
  }
}

void StageRow(Format format, const float* row, int inputs, char* staged) {
  if (format == Format::kInt8) return QuantizeRow(row, inputs, staged);
  __builtin_memcpy(staged, row, sizeof(float) * inputs);
}

}  // namespace
}  // namespace nestner

// The layer norm of each row of input + residual.
//
//   input, residual, output  [rows, width]  f32; residual may be null
//   gain, bias               [width]        f32
//   grid                     (rows)
//
// A block owns a row and keeps its first 1,024 columns in registers, so a usual row is read once;
// the rest of a wider one is read again. The variance is summed around the mean, because the mean
// of the squares would cancel. Reference: RowOperations.addLayerNorm.
#include "common.cuh"

namespace nestner::normalizing {

constexpr int kWarps = 4;
constexpr int kThreads = kWarps * kWarpSize;
constexpr int kKept = 8;

struct Totals {
  float values[kWarps];
  float squares[kWarps];
};

DEVICE float block_sum(float value, float (&by_warp)[kWarps]) {
  value = warp_sum(value);
  if (lane() == 0) by_warp[warp()] = value;
  sync_block();
  float sum = 0;
#pragma unroll
  for (int i = 0; i < kWarps; ++i) sum += by_warp[i];
  return sum;
}

KERNEL(add_layer_norm, kThreads, const float* __restrict__ input,
       const float* __restrict__ residual, const float* __restrict__ gain,
       const float* __restrict__ bias, float* __restrict__ output, int width, float epsilon) {
  const size_t row = size_t(blockIdx.x) * width;
  const auto load = [&](int column) {
    return input[row + column] + (residual == nullptr ? 0.0f : residual[row + column]);
  };
  float kept[kKept];
#pragma unroll
  for (int i = 0; i < kKept; ++i) {
    const int column = i * kThreads + threadIdx.x;
    kept[i] = column < width ? load(column) : 0.0f;
  }
  const auto for_own_columns = [&](auto visit) {
#pragma unroll
    for (int i = 0; i < kKept; ++i) {
      const int column = i * kThreads + threadIdx.x;
      if (column < width) visit(column, kept[i]);
    }
#pragma unroll 1
    for (int column = kKept * kThreads + threadIdx.x; column < width; column += kThreads) {
      visit(column, load(column));
    }
  };

  Totals& totals = shared<Totals>();
  float sum = 0;
  for_own_columns([&](int, float value) { sum += value; });
  const float mean = block_sum(sum, totals.values) / width;
  float squares = 0;
  for_own_columns([&](int, float value) { squares += (value - mean) * (value - mean); });
  const float scale = 1 / sqrtf(block_sum(squares, totals.squares) / width + epsilon);
  for_own_columns([&](int column, float value) {
    output[row + column] = (value - mean) * scale * gain[column] + bias[column];
  });
}

}  // namespace nestner::normalizing

// The operations in which an output depends on a few inputs of its own row, all in f32.
//
//   rotate   grid (sequences * longest): a block for each position of each sequence
//   combine  grid (rows, width / 256): a thread for each output
//
// Workspace.java has the shapes. Reference: RowOperations.rotate and combine.
#include "common.cuh"

namespace nestner::elementwise {

constexpr int kThreads = 256;

// In the order of Java's Formula.
enum Formula : int { kSum, kProduct, kMaximum, kHighway, kNextCell, kCellOutput };

KERNEL(rotate, kThreads, const float* __restrict__ qkv, const float* __restrict__ angles,
       float* __restrict__ output, const Span* __restrict__ spans, int longest, int width,
       int head_width) {
  const Span span = spans[blockIdx.x / longest];
  const int position = blockIdx.x % longest;
  if (position >= span.length) return;
  const size_t row = size_t(span.start + position) * 3 * width;
  const int half = head_width / 2;
  for (int pair = threadIdx.x; pair < width; pair += kThreads) {
    const float* angle = angles + size_t(position) * head_width + pair % half;
    const size_t at = row + pair / half * head_width + pair % half;
    const float x = qkv[at], y = qkv[at + half];
    output[at] = x * angle[0] - y * angle[half];
    output[at + half] = y * angle[0] + x * angle[half];
    output[row + 2 * width + pair] = qkv[row + 2 * width + pair];
  }
}

DEVICE float apply(Formula formula, const float* a, int width, float b) {
  if (formula == kSum) return a[0] + b;
  if (formula == kProduct) return a[0] * b;
  if (formula == kMaximum) return fmaxf(a[0], b);
  if (formula == kHighway) return fmaf(sigmoid(a[width]), b - fmaxf(a[0], 0), fmaxf(a[0], 0));
  if (formula == kNextCell) return sigmoid(a[width]) * b + sigmoid(a[0]) * fast_tanh(a[2 * width]);
  return sigmoid(a[3 * width]) * fast_tanh(b);
}

KERNEL(combine, kThreads, const float* __restrict__ first, const float* __restrict__ second,
       float* __restrict__ output, Formula formula, int first_width, int width, float limit) {
  const int column = blockIdx.y * kThreads + threadIdx.x;
  if (column >= width) return;
  const size_t at = size_t(blockIdx.x) * width + column;
  const float value =
      apply(formula, first + size_t(blockIdx.x) * first_width + column, width, second[at]);
  output[at] = fminf(limit, fmaxf(-limit, value));
}

}  // namespace nestner::elementwise

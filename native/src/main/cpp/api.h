// What JavaCPP binds, one function for each method of Native.java. Addresses travel as integers,
// because a call then costs about 12 ns, and a Pointer object up to a microsecond.
#pragma once

#include <cstring>

#include "allocation.h"
#include "processor.h"

namespace nestner::api {

template <class T>
T* At(int64_t address) {
  return reinterpret_cast<T*>(address);
}

// Lets a test notice when a change makes a sentence cross into native code more often.
inline thread_local int64_t calls_of_this_thread = 0;

inline int64_t calls() { return calls_of_this_thread; }

inline const Kernels& Level(int level) {
  calls_of_this_thread++;
  return KernelsOf(level);
}

inline int64_t buildHash() { return NESTNER_BUILD_HASH; }

inline bool supports(int level) { return Supports(level); }

inline int lanes(int level) { return Level(level).lanes; }

inline int64_t allocate(int64_t bytes) { return reinterpret_cast<int64_t>(Allocate(bytes)); }

inline void release(int64_t address, int64_t bytes) { Free(At<void>(address), bytes); }

template <class T>
void write(int64_t address, const T* values, int count) {
  calls_of_this_thread++;
  std::memcpy(At<void>(address), values, sizeof(T) * count);
}

template <class T>
void read(int64_t address, T* values, int count) {
  calls_of_this_thread++;
  std::memcpy(values, At<void>(address), sizeof(T) * count);
}

inline void copy(int64_t source, int64_t target, int64_t bytes) {
  calls_of_this_thread++;
  std::memmove(At<void>(target), At<void>(source), bytes);
}

inline int64_t blockBytes(int level, int format, int inputs) {
  return Level(level).block_bytes(Format(format), inputs);
}

inline int64_t stagingBytes(int level, int format, int inputs, int rows) {
  return Level(level).staging_bytes(Format(format), inputs, rows);
}

inline int linearRows(int level, int format, int inputs) {
  return Level(level).linear_rows(Format(format), inputs);
}

inline int64_t lstmScratchBytes(int level, int format, int hidden, int runs) {
  return Level(level).lstm_scratch_bytes(Format(format), hidden, runs);
}

inline void packDense(int level, int format, const float* weights, const float* bias, int inputs,
                      int outputs, int64_t packed) {
  Level(level).pack_dense(weights, bias, {Format(format), At<char>(packed), inputs, outputs});
}

inline void packLstm(int level, int format, const float* weights, int hidden, int64_t packed) {
  Level(level).pack_lstm(weights, {Format(format), At<char>(packed), hidden, 4 * hidden});
}

inline void linear(int level, int format, int64_t packed, int inputs, int outputs, int from_block,
                   int to_block, int64_t input, int rows, int activation, int64_t output,
                   int64_t staging, bool again) {
  Level(level).linear({Format(format), At<char>(packed), inputs, outputs}, {from_block, to_block},
                      At<float>(input), rows, Activation(activation), At<float>(output),
                      At<char>(staging), again);
}

inline void lstm(int level, int format, int64_t packed, int hidden, int from_block, int to_block,
                 int from_step, int to_step, int64_t runs, int run_count, bool backward,
                 int64_t plan, int lookups, int column, int64_t output, int output_stride,
                 int64_t cells, int64_t scratch) {
  Level(level).lstm({Format(format), At<char>(packed), hidden, 4 * hidden}, {from_block, to_block},
                    {from_step, to_step}, {At<int32_t>(runs), run_count, backward},
                    {At<int32_t>(plan), lookups, column}, {At<float>(output), output_stride},
                    At<float>(cells), At<char>(scratch));
}

inline void gather(int level, int64_t plan, int lookups, int from_row, int to_row, int64_t output,
                   int width) {
  Level(level).gather(At<int32_t>(plan), lookups, {from_row, to_row}, {At<float>(output), width});
}

inline void addLayerNorm(int level, int64_t input, int64_t residual, int64_t gain, int64_t bias,
                         float epsilon, int rows, int width, int64_t output) {
  Level(level).add_layer_norm(At<float>(input), At<float>(residual), At<float>(gain),
                              At<float>(bias), epsilon, rows, width, At<float>(output));
}

inline int64_t attentionBytes(int level, int length, int head_width, bool relative) {
  return Level(level).attention_bytes(length, head_width, relative);
}

inline void attention(int level, int64_t qkv, int length, int width, int head_width, float scale,
                      int reach, int64_t relative, int from_head, int to_head, int64_t output,
                      int64_t scratch) {
  Level(level).attention(At<float>(qkv), length, width,
                         {head_width, scale, reach, At<float>(relative)}, {from_head, to_head},
                         At<float>(output), At<char>(scratch));
}

inline void rotate(int level, int64_t qkv, int64_t angles, int rows, int width, int head_width,
                   int64_t output) {
  Level(level).rotate(At<float>(qkv), At<float>(angles), rows, width, head_width,
                      At<float>(output));
}

inline void combine(int level, int formula, int64_t first, int64_t second, float limit, int rows,
                    int width, int64_t output) {
  Level(level).combine(Formula(formula), At<float>(first), At<float>(second), limit, rows, width,
                       At<float>(output));
}

inline void spanScores(int level, int64_t starts, int64_t ends, int length, int width,
                       int64_t labels, int count, int longest, int from_row, int to_row,
                       int64_t output) {
  Level(level).span_scores(At<float>(starts), At<float>(ends), length, width, At<float>(labels),
                           count, longest, {from_row, to_row}, At<float>(output));
}

inline int64_t crfBytes(int level, int tags) { return Level(level).crf_bytes(tags); }

inline int64_t crfScratchBytes(int level, int tags, int length) {
  return Level(level).crf_scratch_bytes(tags, length);
}

inline void packCrf(int level, const float* scores, const int32_t* groups, int tags,
                    int64_t packed) {
  Level(level).pack_crf(scores, groups, tags, At<float>(packed));
}

inline void crf(int level, int64_t packed, int tags, int64_t emissions, int64_t bounds, int from,
                int to, int64_t path, int64_t confidences, int64_t scratch) {
  Level(level).crf(At<float>(packed), tags, At<float>(emissions), At<int32_t>(bounds), {from, to},
                   At<int32_t>(path), At<float>(confidences), At<float>(scratch));
}

inline double multiplyAddPeak(int level, int format, int64_t rounds) {
  return Level(level).multiply_add_peak(Format(format), rounds);
}

inline void readPeak(int level, int64_t block, int64_t bytes, int rounds) {
  Level(level).read_peak(At<char>(block), bytes, rounds);
}

}  // namespace nestner::api

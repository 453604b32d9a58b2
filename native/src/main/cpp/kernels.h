// What each instruction level provides. Kernels are single-threaded, never allocate and check
// nothing: Java checks the shapes, owns the memory and divides the work among threads.
#pragma once

#include <cstdint>

namespace nestner {

// In the order of Java's Precision, Activation and Formula.
enum class Format : int32_t { kFp32, kFp16, kInt8 };
enum class Activation : int32_t { kNone, kGelu, kGeluTanh, kRelu, kSilu, kTanh };
enum class Formula : int32_t { kSum, kProduct, kMaximum, kHighway, kNextCell, kCellOutput };

// A packed weight matrix; see packing.h.
struct Packed {
  Format format;
  char* data;
  int inputs;
  int outputs;
};

// Items from `from` up to `to`.
struct Range {
  int from;
  int to;
};

// Rows of floats, `stride` apart.
template <class T>
struct Rows {
  T* data;
  int64_t stride;
};

// Sequences for an LSTM, longest first, as pairs of first row and length.
struct Runs {
  const int32_t* pairs;
  int count;
  bool backward;
};

// An LSTM's gate inputs, as the terms of a gather; see gather.h.
struct GateTerms {
  const int32_t* plan;
  int lookups;
  int column;
};

// Java's Attention. `relative` is null, or the row of distance 0.
struct Attending {
  int head_width;
  float scale;
  int reach;
  const float* relative;
};

struct Kernels {
  int lanes;

  int64_t (*block_bytes)(Format, int inputs);
  int64_t (*staging_bytes)(Format, int inputs, int rows);
  int (*linear_rows)(Format, int inputs);
  int64_t (*lstm_scratch_bytes)(Format, int hidden, int runs);

  void (*pack_dense)(const float* weights, const float* bias, Packed);
  void (*pack_lstm)(const float* weights, Packed);
  void (*linear)(Packed, Range blocks, const float* input, int rows, Activation, float* output,
                 char* staging, bool again);
  void (*lstm)(Packed, Range blocks, Range steps, Runs, GateTerms, Rows<float> output, float* cells,
               char* scratch);

  void (*gather)(const int32_t* plan, int lookups, Range rows, Rows<float> output);
  void (*add_layer_norm)(const float* input, const float* residual, const float* gain,
                         const float* bias, float epsilon, int rows, int width, float* output);

  int64_t (*attention_bytes)(int length, int head_width, bool relative);
  void (*attention)(const float* qkv, int length, int width, Attending, Range heads, float* output,
                    char* scratch);
  void (*rotate)(const float* qkv, const float* angles, int rows, int width, int head_width,
                 float* output);
  void (*combine)(Formula, const float* first, const float* second, float limit, int rows,
                  int width, float* output);
  void (*span_scores)(const float* starts, const float* ends, int length, int width,
                      const float* labels, int count, int longest, Range rows, float* output);

  int64_t (*crf_bytes)(int tags);
  int64_t (*crf_scratch_bytes)(int tags, int length);
  void (*pack_crf)(const float* scores, const int32_t* groups, int tags, float* packed);
  void (*crf)(const float* packed, int tags, const float* emissions, const int32_t* bounds,
              Range sequences, int32_t* path, float* confidences, float* scratch);

  double (*multiply_add_peak)(Format, int64_t rounds);
  void (*read_peak)(const char* block, int64_t bytes, int rounds);
};

// level.cpp defines one of these each time that it is compiled.
extern const Kernels portable;
extern const Kernels avx2;
extern const Kernels avx_vnni;
extern const Kernels avx512;
extern const Kernels neon_dot;

}  // namespace nestner

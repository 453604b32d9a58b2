// Some steps of one LSTM direction, for the hidden units of some blocks.
//
//   gates    [rows, 4 * hidden]  the input product and biases: input, forget, cell, output
//   output   [rows, hidden]      also where the previous step's state is read from
//   cells    [runs, hidden rounded up to kLanes]  carried between calls; need not be cleared
//   staging  StagingBytes for all runs
//
// The recurrent weights are packed so that a block holds the four gates of kLanes units. The cell
// update then follows each block's product at once, and the gate sums never leave L1. Threads may
// take different runs for all steps, or different blocks for one step.
#pragma once

#include "product.h"

namespace nestner {
namespace {

void PackLstm(const float* weights, Packed matrix) {
  int hidden = matrix.inputs;
  Clear(matrix, CeilDiv(hidden, kLanes));
  for (int gate = 0; gate < 4; gate++) {
    for (int unit = 0; unit < hidden; unit++) {
      int position = unit / kLanes * kBlock + gate * kLanes + unit % kLanes;
      PackOutput(weights + (int64_t{gate} * hidden + unit) * hidden, 0, position, matrix);
    }
  }
}

// With a = e^-x, the sigmoid is 1 / (1 + a) and tanh(x / 2) is (1 - a) / (1 + a), so a gate and the
// tanh that it scales share one division. Both functions are saturated long before the limit.
constexpr float kGateLimit = 30;

NESTNER_INLINE Floats GatedTanh(Floats gate, Floats x) {
  Floats a = ClampedExp(x, -2, kGateLimit);
  return (1.f - a) / ((1.f + a) * (1.f + ClampedExp(gate, -1, kGateLimit)));
}

NESTNER_INLINE int64_t RowAt(Runs runs, int run, int step) {
  const int32_t* pair = runs.pairs + 2 * run;
  return pair[0] + (runs.backward ? pair[1] - 1 - step : step);
}

struct LstmStep {
  Runs runs;
  Rows<const float> gates;
  Rows<float> output;
  Rows<float> cells;
  int hidden;
  int step;

  // The two loops are kept apart so that more rows' long dependency chains overlap.
  NESTNER_INLINE void Update(Range some, int unit, BlockSums* sums) const {
    int units = hidden - unit;
    int64_t onward = runs.backward ? -gates.stride : gates.stride;
    for (int run = some.from; run < some.to; run++) {
      Floats* sum = sums[run - some.from];
      const float* input = gates.data + RowAt(runs, run, step) * gates.stride + unit;
      NESTNER_UNROLL
      for (int gate = 0; gate < 4; gate++) {
        Floats value = LoadUpTo(input + gate * hidden, units);
        sum[gate] = step == 0 ? value : sum[gate] + value;
        __builtin_prefetch(input + gate * hidden + onward, 0, 2);
      }
      float* cell = cells.data + run * cells.stride + unit;
      Floats kept = step == 0 ? Floats{} : Load(cell) / (1.f + ClampedExp(sum[1], -1, kGateLimit));
      Store(cell, kept + GatedTanh(sum[0], sum[2]));
    }
    for (int run = some.from; run < some.to; run++) {
      Floats state =
          GatedTanh(sums[run - some.from][3], Load(cells.data + run * cells.stride + unit));
      StoreUpTo(output.data + RowAt(runs, run, step) * output.stride + unit, units, state);
    }
  }
};

void Lstm(Packed matrix, Range blocks, Range steps, Runs runs, Rows<const float> gates,
          Rows<float> output, float* cells, char* staging) {
  int hidden = matrix.inputs;
  int64_t stride = StagedRowBytes(matrix.format, hidden);
  BlockSums sums[kChunk];
  int active = runs.count;
  for (int step = steps.from; step < steps.to; step++) {
    while (active > 0 && runs.pairs[2 * active - 1] <= step) active--;
    for (int run = 0; run < active && step > 0; run++) {
      const float* state = output.data + RowAt(runs, run, step - 1) * output.stride;
      StageRow(matrix.format, state, hidden, staging + run * stride);
    }
    LstmStep update{runs, gates, output, {cells, RoundUp(hidden, kLanes)}, hidden, step};
    for (int i = blocks.from; i < blocks.to; i++) {
      // Going back and forth starts each step on the weights that are still in cache.
      int block = step % 2 == 0 ? i : blocks.from + blocks.to - 1 - i;
      for (int first = 0; first < active; first += kChunk) {
        int count = Min(kChunk, active - first);
        if (step > 0) MultiplyBlock({staging + first * stride, stride}, count, matrix, block, sums);
        update.Update({first, first + count}, block * kLanes, sums);
      }
    }
  }
}

}  // namespace
}  // namespace nestner

// Some steps of one LSTM direction, for the hidden units of some blocks.
//
//   gates    [rows, 4 * hidden]  the input product and biases: input, forget, cell, output
//   output   [rows, hidden]      also where the previous step's state is read from
//   cells    [runs, hidden rounded up to kLanes]  carried between calls; need not be cleared
//   staging  StagingBytes for all runs
//
// The recurrent weights are packed so that a block holds the four gates of kLanes units. The cell
// update then follows the product closely, and the gate sums never leave L1. Threads may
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

NESTNER_INLINE int64_t RowAt(Runs runs, int run, int step) {
  const int32_t* pair = runs.pairs + 2 * run;
  return pair[0] + (runs.backward ? pair[1] - 1 - step : step);
}

// kLanes units of one sequence at one step.
struct CellSlot {
  const float* gates;
  float* cell;
  float* state;
  int units;
};

// With a = e^-x, the sigmoid is 1 / (1 + a) and tanh(x / 2) is (1 - a) / (1 + a), so a gate and the
// tanh that it scales share one division. Both functions are saturated long before the limit.
constexpr float kGateLimit = 30;

NESTNER_INLINE Floats GatedTanh(Floats gate_exp, Floats tanh_exp) {
  return (1.f - tanh_exp) / ((1.f + tanh_exp) * (1.f + gate_exp));
}

// One slot's update is a single dependency chain of over a hundred cycles. Cut into short loops,
// the chains of several slots are in flight at once.
void UpdateCells(const CellSlot* slots, BlockSums* sums, int count, int hidden, bool first_step) {
  for (int i = 0; i < count; i++) {
    NESTNER_UNROLL
    for (int gate = 0; gate < 4; gate++) {
      Floats input = LoadUpTo(slots[i].gates + gate * hidden, slots[i].units);
      sums[i][gate] = first_step ? input : sums[i][gate] + input;
    }
  }
  for (int i = 0; i < count; i++) {
    NESTNER_UNROLL
    for (int gate = 0; gate < 4; gate++) {
      sums[i][gate] = ClampedExp(sums[i][gate], gate == 2 ? -2 : -1, kGateLimit);
    }
  }
  for (int i = 0; i < count; i++) {
    Floats kept = first_step ? Floats{} : Load(slots[i].cell) / (1.f + sums[i][1]);
    sums[i][0] = kept + GatedTanh(sums[i][0], sums[i][2]);
    Store(slots[i].cell, sums[i][0]);
  }
  for (int i = 0; i < count; i++) sums[i][0] = ClampedExp(sums[i][0], -2, kGateLimit);
  for (int i = 0; i < count; i++) {
    StoreUpTo(slots[i].state, slots[i].units, GatedTanh(sums[i][3], sums[i][0]));
  }
}

void Lstm(Packed matrix, Range blocks, Range steps, Runs runs, Rows<const float> gates,
          Rows<float> output, float* cells, char* staging) {
  int hidden = matrix.inputs;
  int64_t stride = StagedRowBytes(matrix.format, hidden);
  int64_t cell_stride = RoundUp(hidden, kLanes);
  BlockSums sums[kChunk];
  CellSlot slots[kChunk];
  int active = runs.count;
  for (int step = steps.from; step < steps.to; step++) {
    while (active > 0 && runs.pairs[2 * active - 1] <= step) active--;
    for (int run = 0; run < active && step > 0; run++) {
      const float* state = output.data + RowAt(runs, run, step - 1) * output.stride;
      StageRow(matrix.format, state, hidden, staging + run * stride);
    }
    int filled = 0;
    for (int i = blocks.from; i < blocks.to; i++) {
      // Going back and forth starts each step on the weights that are still in cache.
      int block = step % 2 == 0 ? i : blocks.from + blocks.to - 1 - i;
      int unit = block * kLanes;
      for (int first = 0; first < active; first += kChunk) {
        int count = Min(kChunk, active - first);
        if (filled + count > kChunk) {
          UpdateCells(slots, sums, filled, hidden, step == 0);
          filled = 0;
        }
        for (int run = first; run < first + count; run++) {
          int64_t row = RowAt(runs, run, step);
          const float* input = gates.data + row * gates.stride + unit;
          slots[filled + run - first] = {input, cells + run * cell_stride + unit,
                                         output.data + row * output.stride + unit, hidden - unit};
          // They arrive while the product runs.
          for (int gate = 0; gate < 4; gate++) __builtin_prefetch(input + gate * hidden);
        }
        if (step > 0) {
          MultiplyBlock({staging + first * stride, stride}, count, matrix, block, sums + filled);
        }
        filled += count;
      }
    }
    UpdateCells(slots, sums, filled, hidden, step == 0);
  }
}

}  // namespace
}  // namespace nestner

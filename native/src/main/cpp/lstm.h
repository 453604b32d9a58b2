// Some steps of one LSTM direction, for the hidden units of some blocks.
//
//   gates    a gather's plan, whose terms add up to each row's input product and biases. This
//            direction's 4 * hidden columns start at `column`: input, forget, cell, output
//   output   [rows, hidden]  also where the previous step's state is read from
//   cells    [runs, hidden rounded up to kLanes]  carried between calls; need not be cleared
//   scratch  LstmScratchBytes for all runs
//
// The recurrent weights are packed so that a block holds the four gates of kLanes units. A step
// multiplies a group of blocks for all rows, and then updates the cells row by row, so that it
// reads the gate inputs in order. Threads may take different runs for all steps, or different
// blocks for one step.
#pragma once

#include "gather.h"
#include "product.h"

namespace nestner {
namespace {

constexpr int kGroupBlocks = 256 / kLanes;

// The gates of kLanes units.
using Gates = Floats[4];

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

// One block more than a group, or every row's sums would compete for the same cache sets.
int SumsStride(int hidden) { return (Min(kGroupBlocks, CeilDiv(hidden, kLanes)) + 1) * kBlock; }

int64_t LstmScratchBytes(Format format, int hidden, int runs) {
  return sizeof(float) * SumsStride(hidden) * runs + StagingBytes(format, hidden, runs);
}

NESTNER_INLINE int RowAt(Runs runs, int run, int step) {
  const int32_t* pair = runs.pairs + 2 * run;
  return pair[0] + (runs.backward ? pair[1] - 1 - step : step);
}

void AddGateInputs(const float* inputs, int hidden, int units, Gates* sums) {
  for (int unit = 0; unit < units; unit += kLanes, sums++) {
    NESTNER_UNROLL
    for (int gate = 0; gate < 4; gate++) {
      (*sums)[gate] += LoadUpTo(inputs + gate * hidden + unit, units - unit);
    }
  }
}

// With a = e^-x, the sigmoid is 1 / (1 + a) and tanh(x / 2) is (1 - a) / (1 + a), so a gate and the
// tanh that it scales share one division. Both functions are saturated long before the limit.
constexpr float kGateLimit = 30;

NESTNER_INLINE Floats GatedTanh(Floats gate_exp, Floats tanh_exp) {
  return (1.f - tanh_exp) / ((1.f + tanh_exp) * (1.f + gate_exp));
}

// One vector's update is a single dependency chain of over a hundred cycles. Cut into short loops,
// several chains are in flight at once. Meanwhile, the `next` row's gate inputs are fetched.
void UpdateCells(Gates* sums, int units, float* cells, float* state, const float* next,
                 int hidden) {
  int count = CeilDiv(units, kLanes);
  for (int i = 0; i < count; i++) {
    NESTNER_UNROLL
    for (int gate = 0; gate < 4; gate++) {
      __builtin_prefetch(next + gate * hidden + i * kLanes);
      sums[i][gate] = ClampedExp(sums[i][gate], gate == 2 ? -2 : -1, kGateLimit);
    }
  }
  for (int i = 0; i < count; i++) {
    Floats kept = Load(cells + i * kLanes) / (1.f + sums[i][1]);
    Store(cells + i * kLanes, kept + GatedTanh(sums[i][0], sums[i][2]));
  }
  for (int i = 0; i < count; i++) sums[i][0] = ClampedExp(Load(cells + i * kLanes), -2, kGateLimit);
  for (int i = 0; i < count; i++) {
    StoreUpTo(state + i * kLanes, units - i * kLanes, GatedTanh(sums[i][3], sums[i][0]));
  }
}

struct LstmStep {
  Packed matrix;
  Runs runs;
  GateTerms gates;
  Rows<float> output;
  Rows<float> cells;
  Rows<float> sums;
  Rows<char> staged;

  void Run(int step, int active, Range blocks) const {
    int hidden = matrix.inputs;
    for (int run = 0; run < active && step > 0; run++) {
      const float* state = output.data + RowAt(runs, run, step - 1) * output.stride;
      StageRow(matrix.format, state, hidden, staged.data + run * staged.stride);
    }
    // Going back and forth starts each step on the weights that are still in cache.
    bool downward = step % 2 == 1;
    int groups = CeilDiv(blocks.to - blocks.from, kGroupBlocks);
    for (int i = 0; i < groups; i++) {
      int from = blocks.from + (downward ? groups - 1 - i : i) * kGroupBlocks;
      Range group{from, Min(from + kGroupBlocks, blocks.to)};
      if (step > 0) MultiplyGroup(active, group, downward);
      for (int run = 0; run < active; run++) {
        int next = run + 1 < active           ? RowAt(runs, run + 1, step)
                   : step + 1 < runs.pairs[1] ? RowAt(runs, 0, step + 1)
                                              : 0;
        UpdateRow(step, run, group, next);
      }
    }
  }

  // Few rows are bound by reading the weights, so they go back through a group too.
  void MultiplyGroup(int active, Range group, bool downward) const {
    constexpr int kTurnBlocks = 4;
    int size = downward && active <= 2 ? kTurnBlocks : kGroupBlocks;
    for (int to = group.to; to > group.from; to -= size) {
      Range part{Max(group.from, to - size), to};
      Multiply({staged.data, staged.stride}, active, matrix, part, Activation::kNone,
               {sums.data + (part.from - group.from) * kBlock, sums.stride});
    }
  }

  void UpdateRow(int step, int run, Range group, int next_row) const {
    int hidden = matrix.inputs;
    int unit = group.from * kLanes;
    int units = Min(group.to * kLanes, hidden) - unit;
    auto* own = reinterpret_cast<Gates*>(sums.data + run * sums.stride);
    float* cell = cells.data + run * cells.stride + unit;
    if (step == 0) {
      __builtin_memset(own, 0, sizeof(Gates) * (group.to - group.from));
      __builtin_memset(cell, 0, sizeof(Floats) * (group.to - group.from));
    }
    int row = RowAt(runs, run, step);
    ForEachSource(gates.plan, gates.lookups, row, [&](const Lookup&, const float* source, int) {
      AddGateInputs(source + gates.column + unit, hidden, units, own);
    });
    // Only the first term is fetched ahead: the others come from small tables.
    const float* next = nullptr;
    ForEachSource(gates.plan, gates.lookups, next_row,
                  [&](const Lookup&, const float* source, int) {
                    if (next == nullptr) next = source + gates.column + unit;
                  });
    UpdateCells(own, units, cell, output.data + row * output.stride + unit,
                next == nullptr ? cell : next, hidden);
  }
};

void Lstm(Packed matrix, Range blocks, Range steps, Runs runs, GateTerms gates, Rows<float> output,
          float* cells, char* scratch) {
  int hidden = matrix.inputs;
  Rows<float> sums{reinterpret_cast<float*>(scratch), SumsStride(hidden)};
  Rows<char> staged{reinterpret_cast<char*>(sums.data + runs.count * sums.stride),
                    StagedRowBytes(matrix.format, hidden)};
  LstmStep kernel{matrix, runs, gates, output, {cells, RoundUp(hidden, kLanes)}, sums, staged};
  int active = runs.count;
  for (int step = steps.from; step < steps.to; step++) {
    while (active > 0 && runs.pairs[2 * active - 1] <= step) active--;
    if (active > 0) kernel.Run(step, active, blocks);
  }
}

}  // namespace
}  // namespace nestner

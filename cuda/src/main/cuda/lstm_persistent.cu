// An LSTM layer of up to 256 units in one launch: every step, direction and sequence.
//
//   gates, output, weights  as in lstm.cuh; f16 weights, padded to 64 or 256 units
//   spans                   [count], longest first
//   grid                    (blocks of a team, teams, directions)
//
// A step is too short to pay for a launch, or for reading 512 KB of weights. So each warp loads its
// panel into registers once and keeps it, with its units' cells, and only the f16 state moves
// (lstm_team.cuh). A team takes 16 sequences at a time; if there are more than all teams take, it
// goes round again with the weights still in place.
#include "lstm_team.cuh"

namespace nestner::persistent {

constexpr int kTeamSequences = kSlabs * kSlabRows;

template <int kChunks>
DEVICE void add_recurrence(const Fragments (&weights)[kChunks], const Slab (&state)[kChunks],
                           float (&gates)[2][kGates]) {
  // Two sets of sums halve the chain of dependent mma that a step waits for.
  Sums sums[2];
#pragma unroll
  for (int chunk = 0; chunk < kChunks; ++chunk) {
    sums[chunk % 2].add(weights[chunk], uint4(state[chunk][lane()]));
  }
#pragma unroll
  for (int k = 0; k < 2 * kGates; ++k) {
    gates[k % 2][k / 2] += sums[0].at(k / 2, k % 2) + sums[1].at(k / 2, k % 2);
  }
}

// Runs the 16 sequences from `first`. A lane owns one unit of two sequences in each slab.
template <class Team>
DEVICE void run_sequences(const Team& team, const LstmLayer& layer,
                          const Fragments (&weights)[Team::kChunks], int unit, const Span* spans,
                          int first, int count, int steps) {
  const auto span_at = [&](int i) { return first + i < count ? spans[first + i] : Span{0, 0}; };
  int slab_steps[kSlabs];
  Span own[kSlabs][2];
#pragma unroll
  for (int slab = 0; slab < kSlabs; ++slab) {
    slab_steps[slab] = span_at(slab * kSlabRows).length;
#pragma unroll
    for (int j = 0; j < 2; ++j) {
      // A unit that is only padding takes no step, and its zero weights keep its state at zero.
      own[slab][j] = unit < layer.hidden ? span_at(slab * kSlabRows + Sums::input_row(j)) : Span{};
    }
  }

  float cells[kSlabs][2] = {};
  for (int step = 0; step < steps; ++step) {
    // These loads are not needed until after the product, which hides their latency.
    float gates[kSlabs][2][kGates] = {};
    int slabs = 0;
#pragma unroll
    for (int slab = 0; slab < kSlabs; ++slab) {
      slabs += step < slab_steps[slab];
#pragma unroll
      for (int j = 0; j < 2; ++j) {
        if (step < own[slab][j].length) layer.load_gates(own[slab][j], step, unit, gates[slab][j]);
      }
    }

    if (step > 0) {
      const State<Team::kChunks>& state = team.collect(step - 1, slabs);
#pragma unroll
      for (int slab = 0; slab < kSlabs; ++slab) {
        if (slab < slabs) add_recurrence(weights, state.slab[slab], gates[slab]);
      }
    }

    float outputs[kSlabs][2] = {};
#pragma unroll
    for (int slab = 0; slab < kSlabs; ++slab) {
      if (slab >= slabs) continue;
      uint16_t* outbox = reinterpret_cast<uint16_t*>(team.outbox(step, slab));
#pragma unroll
      for (int j = 0; j < 2; ++j) {
        outputs[slab][j] = advance_cell(gates[slab][j], cells[slab][j]);
        outbox[Sums::input_row(j) * kChunkColumns + unit % kChunkColumns] =
            to_half(outputs[slab][j]);
      }
    }

    // The barrier waits for earlier stores, so the slow ones come after it.
    team.sync(slabs);
#pragma unroll
    for (int k = 0; k < 2 * kSlabs; ++k) {
      const Span span = own[k / 2][k % 2];
      if (step < span.length) layer.state(span, step)[unit] = outputs[k / 2][k % 2];
    }
  }
  if (steps > 0) team.finish();
}

template <class Team>
DEVICE void run(const Team& team, const LstmLayer& layer, const uint4* packed, const Span* spans,
                int count) {
  constexpr int kPanels = Team::kChunks * kChunkWarps;
  const int panel = blockIdx.x * (Team::kThreads / kWarpSize) + warp();
  Fragments weights[Team::kChunks];
#pragma unroll
  for (int chunk = 0; chunk < Team::kChunks; ++chunk) {
    weights[chunk] = load_fragments(packed, blockIdx.z * kPanels + panel, Team::kChunks, chunk);
  }

  for (int round = 0; round < count; round += gridDim.y * kTeamSequences) {
    const int first = round + blockIdx.y * kTeamSequences;
    const int longest = Team::kInStepWithOtherTeams ? round : first;
    if (longest >= count) break;
    run_sequences(team, layer, weights, panel * kPanelUnits + lane() / 4, spans, first, count,
                  spans[longest].length);
  }
}

KERNEL(lstm_block, OneBlock::kThreads, const float* __restrict__ gates,
       const uint4* __restrict__ weights, float* __restrict__ output,
       const Span* __restrict__ spans, int count, int hidden, int backward_mask) {
  run(OneBlock{}, {gates, output, hidden, backward_mask}, weights, spans, count);
}

// Needs a cooperative launch.
KERNEL(lstm_grid, EightBlocks<GridLink>::kThreads, const float* __restrict__ gates,
       const uint4* __restrict__ weights, float* __restrict__ output,
       const Span* __restrict__ spans, int count, int hidden, int backward_mask,
       Outboxes* outboxes) {
  run(EightBlocks<GridLink>{{outboxes}}, {gates, output, hidden, backward_mask}, weights, spans,
      count);
}

#ifdef CLUSTER_KERNEL
CLUSTER_KERNEL(lstm_cluster, kTeamBlocks, EightBlocks<ClusterLink>::kThreads,
               const float* __restrict__ gates, const uint4* __restrict__ weights,
               float* __restrict__ output, const Span* __restrict__ spans, int count, int hidden,
               int backward_mask) {
  run(EightBlocks<ClusterLink>{}, {gates, output, hidden, backward_mask}, weights, spans, count);
}

CLUSTER_KERNEL(lstm_cluster_async, kTeamBlocks, PushingCluster::kThreads,
               const float* __restrict__ gates, const uint4* __restrict__ weights,
               float* __restrict__ output, const Span* __restrict__ spans, int count, int hidden,
               int backward_mask) {
  PushingCluster team;
  team.open();
  run(team, {gates, output, hidden, backward_mask}, weights, spans, count);
}
#endif

}  // namespace nestner::persistent

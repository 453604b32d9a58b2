// The ways in which the warps of a persistent LSTM pass its state to each other. A team is the
// blocks along the grid's x, which together hold one direction's weights.
//
// After each step a block writes its units' state, as f16 slabs, to its outbox; the team
// synchronises; and each block collects the whole state. Steps alternate between two outboxes, so
// one team barrier a step is enough.
#pragma once

#include "lstm.cuh"

namespace nestner::persistent {

// A team runs this many slabs of eight sequences side by side.
constexpr int kSlabs = 2;

// Four warps make the 32 units of one chunk of the state.
constexpr int kChunkWarps = kChunkColumns / kPanelUnits;

using Slab = uint4[kWarpSize];

template <int kChunks>
struct State {
  Slab slab[kSlabs][kChunks];
};

// Up to 64 units: one block, whose outboxes are the state itself.
struct OneBlock {
  static constexpr int kChunks = 2;
  static constexpr int kThreads = kChunks * kChunkWarps * kWarpSize;
  static constexpr bool kInStepWithOtherTeams = false;

  struct Shared {
    State<kChunks> state[2];
  };

  DEVICE Slab& outbox(int step, int slab) const {
    return shared<Shared>().state[step % 2].slab[slab][warp() / kChunkWarps];
  }
  DEVICE void sync(int) const { sync_block(); }
  DEVICE void finish() const {}
  DEVICE const State<kChunks>& collect(int step, int) const {
    return shared<Shared>().state[step % 2];
  }
};

// Up to 256 units: eight blocks, each of which makes one chunk.
constexpr int kTeamBlocks = 8;

struct Outboxes {
  Slab slab[2][kSlabs];
};

template <class Link>
struct EightBlocks {
  static constexpr int kChunks = kTeamBlocks;
  static constexpr int kThreads = kChunkWarps * kWarpSize;
  static constexpr bool kInStepWithOtherTeams = Link::kSyncsWholeGrid;

  Link link;

  DEVICE Slab& outbox(int step, int slab) const { return link.own().slab[step % 2][slab]; }
  DEVICE void sync(int) const { link.sync(); }
  DEVICE void finish() const {}

  DEVICE const State<kChunks>& collect(int step, int slabs) const {
    constexpr int kEach = kChunks / kChunkWarps;
    // All loads come before any store, so that their latencies overlap.
    uint4 parts[kSlabs][kEach] = {};
#pragma unroll
    for (int k = 0; k < kSlabs * kEach; ++k) {
      const int slab = k / kEach;
      const Outboxes& from = link.of(warp() * kEach + k % kEach);
      if (slab < slabs) parts[slab][k % kEach] = from.slab[step % 2][slab][lane()];
    }
    State<kChunks>& state = link.state();
#pragma unroll
    for (int k = 0; k < kSlabs * kEach; ++k) {
      const int slab = k / kEach;
      if (slab < slabs)
        state.slab[slab][warp() * kEach + k % kEach][lane()] = parts[slab][k % kEach];
    }
    sync_block();
    return state;
  }
};

// Before sm_90: outboxes in device memory, and the barrier of a cooperative launch.
struct GridLink {
  static constexpr bool kSyncsWholeGrid = true;

  Outboxes* outboxes;  // one for each block of the grid

  DEVICE Outboxes& of(int block) const {
    return outboxes[(blockIdx.z * gridDim.y + blockIdx.y) * kTeamBlocks + block];
  }
  DEVICE Outboxes& own() const { return of(blockIdx.x); }
  DEVICE State<kTeamBlocks>& state() const { return shared<State<kTeamBlocks>>(); }
  DEVICE void sync() const { sync_grid(); }
};

#ifdef CLUSTER_KERNEL
// From sm_90: a team is a cluster, and the state never leaves shared memory.
struct ClusterLink {
  static constexpr bool kSyncsWholeGrid = false;

  struct Shared {
    Outboxes outboxes;
    State<kTeamBlocks> state;
  };

  DEVICE Outboxes& of(int block) const { return *in_block(&own(), block); }
  DEVICE Outboxes& own() const { return shared<Shared>().outboxes; }
  DEVICE State<kTeamBlocks>& state() const { return shared<Shared>().state; }
  DEVICE void sync() const { sync_cluster(); }
};

// The same cluster without its barrier: each block pushes its chunk into every block's state, and
// waits only for its own state to fill. A buffer is safe to write again two exchanges later, since
// by then the writer has heard from every block that read it.
struct PushingCluster {
  static constexpr int kChunks = kTeamBlocks;
  static constexpr int kThreads = kChunkWarps * kWarpSize;
  static constexpr bool kInStepWithOtherTeams = false;

  struct Shared {
    Outboxes outboxes;
    State<kChunks> state[2];
    Mailbox mailbox[2];
  };

  mutable int sent = 0;

  DEVICE void open() const {
    if (threadIdx.x < 2) shared<Shared>().mailbox[threadIdx.x].open();
    sync_cluster();
  }

  DEVICE Slab& outbox(int, int slab) const {
    return shared<Shared>().outboxes.slab[sent % 2][slab];
  }

  DEVICE void sync(int slabs) const {
    constexpr int kEach = kChunks / kChunkWarps;
    Shared& own = shared<Shared>();
    Mailbox& mailbox = own.mailbox[sent % 2];
    sync_block();
    if (threadIdx.x == 0) mailbox.expect(slabs * kChunks * sizeof(Slab));
#pragma unroll
    for (int k = 0; k < kSlabs * kEach; ++k) {
      const int slab = k / kEach;
      if (slab >= slabs) continue;
      mailbox.send(&own.state[sent % 2].slab[slab][blockIdx.x][lane()], warp() * kEach + k % kEach,
                   uint4(outbox(0, slab)[lane()]));
    }
    ++sent;
  }

  DEVICE const State<kChunks>& collect(int, int) const {
    finish();
    return shared<Shared>().state[(sent - 1) % 2];
  }

  // No block may end while a store to it is on its way.
  DEVICE void finish() const { shared<Shared>().mailbox[(sent - 1) % 2].await((sent - 1) / 2); }
};
#endif

}  // namespace nestner::persistent

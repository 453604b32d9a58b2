// The order of turns is fixed: races are found from what barriers order, not by luck.
#include "threads.h"

#include <dlfcn.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <optional>

namespace driver_double {

struct Block {
  Region shared{Region::kShared, kSharedBytes};
  Dim index;
  unsigned live_threads;
  Barrier barrier;
  Warp warps[(1 << kBlockBits) / kWarpSize];
};

namespace {

const Launch* launch;
uint64_t launch_started;
std::deque<Thread> threads;
std::deque<Block> blocks;
Barrier team;
std::vector<Thread*> ready;
Continuation host;
std::optional<Fault> fault;

void pass_turn(Continuation& from) {
  if (ready.empty()) {
    running = nullptr;
    return switch_to(from, host);
  }
  running = ready.back();
  ready.pop_back();
  switch_to(from, running->fiber.resume);
}

void thread_body() {
  launch->kernel->run(launch->arguments.data());
  // Other blocks of a cluster must not reach into one that has ended.
  if (--running->block->live_threads == 0) running->block->shared.renew(0);
  pass_turn(running->fiber.resume);
}

void synchronise(Barrier& barrier, Scope scope) {
  if (arrive(barrier)) {
    ++now;
    release(barrier);
  }
  std::fill(running->synced + kWarp, running->synced + scope + 1, barrier.released);
}

void start_block(unsigned rank, size_t number) {
  if (rank == blocks.size()) blocks.emplace_back();
  Block& block = blocks[rank];
  const Dim grid = launch->grid;
  block.index = {unsigned(number % grid.x), unsigned(number / grid.x % grid.y),
                 unsigned(number / grid.x / grid.y)};
  block.live_threads = launch->threads;
  block.barrier.reset(launch->threads);
  block.shared.renew(launch->shared_bytes);
  for (unsigned index = 0; index < launch->threads; ++index) {
    if (ready.size() == threads.size()) threads.emplace_back(thread_body);
    Thread& thread = threads[ready.size()];
    thread.fiber.rewind();
    thread.id = rank << kBlockBits | index;
    thread.block = &block;
    thread.warp = &block.warps[index / kWarpSize];
    thread.warp->barrier.reset(kWarpSize);
    thread.warp->exchange.reset(kWarpSize);
    std::fill_n(thread.synced, kScopes, launch_started);
    thread.synced[kThread] = UINT64_MAX;
    ready.push_back(&thread);
  }
}

void run_team(size_t first_block, unsigned count) {
  team_started = ++now;
  team.reset(count * launch->threads);
  ready.clear();
  for (unsigned rank = 0; rank < count; ++rank) start_block(rank, first_block + rank);
  pass_turn(host);
  if (fault) throw *std::exchange(fault, std::nullopt);
  for (unsigned rank = 0; rank < count; ++rank) {
    if (blocks[rank].live_threads > 0) {
      throw Fault{CUDA_ERROR_LAUNCH_FAILED,
                  "threads wait at a barrier that others never reach, in " + launch->kernel->name};
    }
  }
}

}  // namespace

void run(const Launch& to_run) {
  launch = &to_run;
  launch_started = ++now;
  const size_t count = size_t(launch->grid.x) * launch->grid.y * launch->grid.z;
  const unsigned together = launch->cooperative ? count : launch->kernel->cluster_blocks;
  for (size_t first = 0; first < count; first += together) run_team(first, together);
}

void fail(Status status, const char* what, const void* code) {
  Dl_info library;
  dladdr(code, &library);
  const Dim block = block_index();
  char message[256];
  snprintf(message, sizeof message, "%s in %s, block (%u, %u, %u), thread %u, at libcuda.so.1+%#zx",
           what, launch->kernel->name.c_str(), block.x, block.y, block.z, thread_index().x,
           static_cast<const char*>(code) - static_cast<const char*>(library.dli_fbase) - 1);
  fault = Fault{status, message};
  ready.clear();
  pass_turn(running->fiber.resume);
  abort();
}

bool arrive(Barrier& barrier) {
  if (barrier.waiting.size() + 1 == barrier.members) return true;
  barrier.waiting.push_back(running);
  pass_turn(running->fiber.resume);
  return false;
}

void release(Barrier& barrier) {
  barrier.released = now;
  ready.insert(ready.end(), barrier.waiting.begin(), barrier.waiting.end());
  barrier.waiting.clear();
}

Dim thread_index() { return {running->id % (1 << kBlockBits), 0, 0}; }
Dim block_index() { return running->block->index; }
Dim block_size() { return {launch->threads, 1, 1}; }
Dim grid_size() { return launch->grid; }

void* static_shared(size_t bytes) {
  if (bytes > kSharedBytes) {
    fail(CUDA_ERROR_LAUNCH_FAILED, "too much shared memory", __builtin_return_address(0));
  }
  running->block->shared.size = bytes;
  return dynamic_shared();
}

void* dynamic_shared() { return running->block->shared.data; }

void* shared_in_block(void* local, int rank) {
  if (unsigned(rank) >= launch->kernel->cluster_blocks) {
    fail(CUDA_ERROR_ILLEGAL_ADDRESS, "no such block in the cluster", __builtin_return_address(0));
  }
  return blocks[rank].shared.data + (static_cast<char*>(local) - running->block->shared.data);
}

void sync_warp() { synchronise(running->warp->barrier, kWarp); }
void sync_block() { synchronise(running->block->barrier, kBlock); }
void sync_cluster() { synchronise(team, kTeam); }

void sync_grid() {
  if (!launch->cooperative) {
    fail(CUDA_ERROR_LAUNCH_FAILED, "a grid barrier without a cooperative launch",
         __builtin_return_address(0));
  }
  synchronise(team, kTeam);
}

}  // namespace driver_double

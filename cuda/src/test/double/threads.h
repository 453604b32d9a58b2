// Runs a launch: its threads are fibers that take turns, one team of blocks at a time.
#pragma once

#include <cstdint>
#include <vector>

#include "fiber.h"
#include "memory.h"
#include "registry.h"
#include "simt_calls.h"
#include "status.h"

namespace driver_double {

constexpr unsigned kWarpSize = 32;
constexpr unsigned kBlockBits = 10;
constexpr size_t kSharedBytes = 48 << 10;

struct Launch {
  const Kernel* kernel;
  Dim grid;
  unsigned threads;
  size_t shared_bytes;
  bool cooperative;
  std::vector<uint64_t> arguments;
};

struct Thread;
struct Block;

struct Barrier {
  void reset(unsigned count) {
    members = count;
    waiting.clear();
  }

  unsigned members = 0;
  uint64_t released = 0;
  std::vector<Thread*> waiting;
};

struct Warp {
  Barrier barrier;
  Barrier exchange;
  Words a[kWarpSize];
  uint32_t b[kWarpSize][2];
  Floats result[kWarpSize];
};

struct Thread {
  explicit Thread(void (*body)()) : fiber(body) {}

  unsigned lane() const { return id % kWarpSize; }

  Fiber fiber;
  unsigned id;  // the block's rank in its team, then kBlockBits for the thread
  Warp* warp;
  Block* block;
  // For each scope, its threads' accesses before this time are visible to this thread.
  uint64_t synced[kScopes];
};

// The thread that is running, or null outside a launch.
inline Thread* running = nullptr;

// Accesses of this launch from before this time were made by other teams.
inline uint64_t team_started = 0;

// Throws Fault.
void run(const Launch& launch);

// Ends the launch on behalf of the running thread. `code` is the address of its instruction.
[[noreturn]] void fail(Status status, const char* what, const void* code);

// Waits for the barrier's other members. The last to arrive does not wait: it gets true, and must
// call release().
bool arrive(Barrier& barrier);
void release(Barrier& barrier);

}  // namespace driver_double

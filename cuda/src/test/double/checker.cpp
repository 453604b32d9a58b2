// Checks every load and store of a kernel. The kernels are compiled with -fsanitize=thread, which
// makes them call the hooks below; the sanitizer's own library is not linked.
#include <algorithm>

#include "streams.h"
#include "threads.h"

// The library's own image, which holds the kernels' constants.
extern "C" char __ehdr_start[], _end[];

namespace driver_double {
namespace {

// The smallest scope that holds both the running thread and those of an access.
Scope scope_with(Access access) {
  if (access.time() < team_started) return kLaunch;
  const unsigned difference = access.thread() ^ running->id;
  const Scope shared_scope = difference >> kBlockBits  ? kTeam
                             : difference >= kWarpSize ? kBlock
                             : difference > 0          ? kWarp
                                                       : kThread;
  return std::max(shared_scope, access.scope());
}

bool came_before(Access access, const Region& region) {
  return access.time() < region.born || access.time() < running->synced[scope_with(access)];
}

Cell after_access(Cell cell, const Region& region, bool write, const void* code) {
  if (!came_before(cell.write, region) || (write && !came_before(cell.reads, region))) {
    fail(CUDA_ERROR_LAUNCH_FAILED,
         region.kind == Region::kShared ? "a race in shared memory" : "a race in device memory",
         code);
  }
  if (write) return {Access(now, kThread, running->id), Access()};
  if (cell.write.time() < region.born) {
    fail(CUDA_ERROR_LAUNCH_FAILED, "a read of unwritten memory", code);
  }
  // A later write must come after all unordered reads, so they are kept as one wider access.
  const Scope readers = came_before(cell.reads, region) ? kThread : scope_with(cell.reads);
  return {cell.write, Access(now, readers, running->id)};
}

[[gnu::always_inline]] inline void check(const char* address, size_t bytes, size_t alignment,
                                         bool write, const void* code) {
  if (running == nullptr || running->fiber.owns(address)) return;
  Region* region = Region::holding(address, bytes);
  if (region == nullptr || region->kind == Region::kPinned) {
    if (!write && address >= __ehdr_start && address < _end) return;
    fail(CUDA_ERROR_ILLEGAL_ADDRESS, write ? "an out-of-bounds write" : "an out-of-bounds read",
         code);
  }
  if (reinterpret_cast<uintptr_t>(address) % alignment != 0) {
    fail(CUDA_ERROR_MISALIGNED_ADDRESS, "a misaligned access", code);
  }
  if (region->kind == Region::kDevice && !claim(*region, write)) {
    fail(CUDA_ERROR_LAUNCH_FAILED, kMissingWait, code);
  }
  if (!write) region->bytes_read += bytes;

  // Neighbouring cells nearly always share their history, and so their verdict.
  Cell* cell = region->cell_at(address);
  Cell* const last = region->cell_at(address + bytes - 1);
  while (cell <= last) {
    const Cell before = *cell;
    const Cell after = after_access(before, *region, write, code);
    do {
      *cell++ = after;
    } while (cell <= last && cell->write == before.write && cell->reads == before.reads);
  }
}

}  // namespace

#define CALLER __builtin_return_address(0)
#define HOOKS(bytes)                                                                   \
  void __tsan_read##bytes(void* at) { check((char*)at, bytes, bytes, false, CALLER); } \
  void __tsan_write##bytes(void* at) { check((char*)at, bytes, bytes, true, CALLER); }

extern "C" {
HOOKS(1)
HOOKS(2)
HOOKS(4)
HOOKS(8)
HOOKS(16)
void __tsan_read_range(void* at, long bytes) { check((char*)at, bytes, 1, false, CALLER); }
void __tsan_write_range(void* at, long bytes) { check((char*)at, bytes, 1, true, CALLER); }
void __tsan_init() {}
}

}  // namespace driver_double

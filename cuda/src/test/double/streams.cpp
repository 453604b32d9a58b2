#include "streams.h"

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

namespace driver_double {
namespace {

struct {
  const Stream* stream;
  uint64_t queued;
  uint64_t started;
} current;

Region& still_allocated(const void* address, size_t bytes) {
  Region* region = Region::holding(address, bytes);
  if (region == nullptr) throw Fault{CUDA_ERROR_ILLEGAL_ADDRESS, "a copy uses freed memory"};
  return *region;
}

// The history of the device's side of a copy.
std::pair<Cell*, Cell*> claim_cells(const void* address, size_t bytes, bool write) {
  Region& region = still_allocated(address, bytes);
  if (!claim(region, write)) throw Fault{CUDA_ERROR_LAUNCH_FAILED, kMissingWait};
  return {region.cell_at(address),
          region.cell_at(static_cast<const char*>(address) + bytes - 1) + 1};
}

}  // namespace

void Stream::launch(Launch launch) {
  add([launch = std::move(launch)] { run(launch); });
}

void Stream::copy_to_device(void* to, const void* from, size_t bytes) {
  const char* source = static_cast<const char*>(from);
  add([=, queued = std::vector<char>(source, source + bytes)] {
    still_allocated(from, bytes);
    if (memcmp(from, queued.data(), bytes) != 0) {
      throw Fault{CUDA_ERROR_LAUNCH_FAILED,
                  "a missing stream wait: the host changed memory that a copy had yet to read"};
    }
    const auto [first, end] = claim_cells(to, bytes, true);
    std::fill(first, end, Cell{Access(now, kThread, 0), Access()});
    memcpy(to, from, bytes);
  });
}

void Stream::copy_to_host(void* to, const void* from, size_t bytes) {
  add([=] {
    still_allocated(to, bytes);
    const auto [first, end] = claim_cells(from, bytes, false);
    if (std::any_of(first, end, [](const Cell& cell) { return cell.write == Access(); })) {
      throw Fault{CUDA_ERROR_LAUNCH_FAILED, "a copy of unwritten memory to the host"};
    }
    memcpy(to, from, bytes);
  });
  // A host that reads too early sees NaN, not the last copy's values.
  memset(to, 0xFF, bytes);
}

void Stream::wait() {
  for (const Operation& operation : std::exchange(queue_, {})) {
    current = {this, operation.queued, ++now};
    operation.run();
  }
}

void Stream::add(std::function<void()> run) { queue_.push_back({++now, std::move(run)}); }

bool claim(Region& region, bool write) {
  uint64_t& checked = write ? region.last_checked.write : region.last_checked.read;
  if (checked == current.started) return true;
  checked = current.started;
  for (const auto& [stream, use] : region.uses) {
    const uint64_t conflicting = std::max(use.write, write ? use.read : 0);
    if (stream != current.stream && conflicting > current.queued) return false;
  }
  Region::StreamUse& own = region.uses[current.stream];
  (write ? own.write : own.read) = current.started;
  return true;
}

}  // namespace driver_double

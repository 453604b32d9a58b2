// Streams. Queued work runs only when the host waits for it, the latest moment that a GPU may
// choose, so code that forgets a wait never gets the right answer by luck.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>

#include "memory.h"
#include "threads.h"

namespace driver_double {

constexpr char kMissingWait[] = "a missing stream wait: two streams use memory that one writes";

class Stream {
 public:
  void launch(Launch launch);
  void copy_to_device(void* to, const void* from, size_t bytes);
  void copy_to_host(void* to, const void* from, size_t bytes);

  // Runs all that is queued. Throws Fault.
  void wait();

 private:
  struct Operation {
    uint64_t queued;
    std::function<void()> run;
  };

  void add(std::function<void()> run);

  std::deque<Operation> queue_;
};

// Notes that the operation now running uses a region. False if another stream's use conflicts and
// was not waited for before this operation was queued.
bool claim(Region& region, bool write);

}  // namespace driver_double

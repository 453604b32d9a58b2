// The emulated machine as tests see it: what they may set, and what it has counted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <mutex>

namespace driver_double {

// NESTNER_DOUBLE_DRIVER chooses a CUDA version, such as 12.2.
inline int first_driver_version() {
  int major = 13, minor = 0;
  if (const char* chosen = getenv("NESTNER_DOUBLE_DRIVER")) sscanf(chosen, "%d.%d", &major, &minor);
  return 1000 * major + 10 * minor;
}

struct Hardware {
  int driver_version = first_driver_version();
  int devices = 1;
  int capability = 90;
  int multiprocessors = 132;
  size_t memory_bytes = size_t(16) << 30;
};

// Numbered as in DriverDouble.java.
enum Counter { kLaunches, kUploads, kDownloads, kWaits, kAllocations, kLiveBytes, kCounters };

// Guards everything in the double, which serves one call at a time.
inline std::mutex the_lock;
inline Hardware hardware;
inline int64_t counters[kCounters];

}  // namespace driver_double

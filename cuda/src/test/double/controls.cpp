// The native methods of DriverDouble.java. They take only primitives, so they need no jni.h.
#include "machine.h"
#include "memory.h"

#define CONTROL(result, name, ...)                                                              \
  extern "C"                                                                                    \
      [[gnu::visibility("default")]] result Java_org_nestner_cuda_internal_DriverDouble_##name( \
          void*, void*, __VA_ARGS__)

namespace driver_double {

CONTROL(void, setHardware, int driver_version, int devices, int capability, int multiprocessors,
        int64_t memory_bytes) {
  const std::lock_guard guard(the_lock);
  hardware = {driver_version, devices, capability, multiprocessors, size_t(memory_bytes)};
}

CONTROL(int64_t, counter, int which) {
  const std::lock_guard guard(the_lock);
  return counters[which];
}

CONTROL(int64_t, bytesReadFrom, const void* allocation) {
  const std::lock_guard guard(the_lock);
  const Region* region = Region::holding(allocation, 1);
  return region == nullptr ? -1 : int64_t(region->bytes_read);
}

}  // namespace driver_double

#include "registry.h"

namespace driver_double {

std::map<std::string, Kernel>& kernels() {
  static std::map<std::string, Kernel> all;
  return all;
}

bool add(const char* name, unsigned most_threads, unsigned cluster_blocks,
         std::initializer_list<size_t> parameter_sizes, void (*run)(const uint64_t*)) {
  return kernels()
      .emplace(name, Kernel{name, most_threads, cluster_blocks, parameter_sizes, run})
      .second;
}

}  // namespace driver_double

// The kernels that were compiled into the double, which stand in for a fatbin's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace driver_double {

struct Kernel {
  std::string name;
  unsigned most_threads;
  unsigned cluster_blocks;
  std::vector<size_t> parameter_sizes;
  void (*run)(const uint64_t* arguments);  // one in the low bytes of each word
};

std::map<std::string, Kernel>& kernels();

bool add(const char* name, unsigned most_threads, unsigned cluster_blocks,
         std::initializer_list<size_t> parameter_sizes, void (*run)(const uint64_t*));

template <auto kEntry>
struct Registration;

template <class... Parameter, void (*kEntry)(Parameter...)>
struct Registration<kEntry> {
  static_assert(((sizeof(Parameter) <= sizeof(uint64_t)) && ...));

  static bool add_as(const char* name, unsigned most_threads, unsigned cluster_blocks) {
    return add(name, most_threads, cluster_blocks, {sizeof(Parameter)...},
               [](const uint64_t* arguments) {
                 call(arguments, std::index_sequence_for<Parameter...>{});
               });
  }

  // Reading the arguments is the double's work, not the kernel's, so it is not checked.
  template <size_t... kIndex>
  [[gnu::no_sanitize_thread]] static void call(const uint64_t* arguments,
                                               std::index_sequence<kIndex...>) {
    // Inlined here, the kernel would not be checked either.
    void (*volatile const entry)(Parameter...) = kEntry;
    entry(*reinterpret_cast<const Parameter*>(arguments + kIndex)...);
  }
};

}  // namespace driver_double

// What JavaCPP binds for DriverCalls.java. The driver is opened by name and not linked, so a
// function that an older one lacks is a null address, and not the end of the process.
#pragma once

#include <dlfcn.h>

#include <cstdint>

namespace nestner::driver {

inline int64_t find(const char* name) {
  static void* library = dlopen("libcuda.so.1", RTLD_NOW);
  return library == nullptr ? 0 : reinterpret_cast<int64_t>(dlsym(library, name));
}

// On x86-64 each integer or pointer takes one word, and a function ignores any words after its own.
inline int call(int64_t function, const int64_t* a) {
  using Word = int64_t;
  using Function = int (*)(Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word);
  return reinterpret_cast<Function>(function)(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8],
                                              a[9], a[10]);
}

}  // namespace nestner::driver

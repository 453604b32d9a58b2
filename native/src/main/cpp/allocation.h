// Native memory. It is ours and not JavaCPP's, which counts the whole process against -Xmx.
#pragma once

#ifdef _WIN32
#include <malloc.h>
#else
#include <sys/mman.h>
#endif

#include <cstdint>
#include <cstdlib>

namespace nestner {

#ifdef _WIN32
inline void* Allocate(int64_t bytes) { return _aligned_malloc(bytes > 0 ? bytes : 1, 64); }
inline void Free(void* block, int64_t) { _aligned_free(block); }
#else
// Larger blocks are mapped, so that freeing them gives them back to the system at once.
constexpr int64_t kSmallestMapping = 128 << 10;

// Returns memory aligned to a cache line, or null.
inline void* Allocate(int64_t bytes) {
  void* block = nullptr;
  if (bytes < kSmallestMapping) return posix_memalign(&block, 64, bytes) == 0 ? block : nullptr;
  block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) return nullptr;
#ifdef MADV_HUGEPAGE
  madvise(block, bytes, MADV_HUGEPAGE);
#endif
  return block;
}

inline void Free(void* block, int64_t bytes) {
  if (bytes < kSmallestMapping) {
    free(block);
  } else {
    munmap(block, bytes);
  }
}

#endif

}  // namespace nestner

// Which instruction levels this processor runs.
#pragma once

#if defined(__x86_64__)
#include <cpuid.h>
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

#include "kernels.h"

namespace nestner {

// In the order of Level.java.
enum LevelCode { kPortable, kAvx2, kAvxVnni, kAvx512, kNeonDot };

inline const Kernels& KernelsOf([[maybe_unused]] int level) {
#if defined(__x86_64__)
#ifndef NESTNER_NO_AVX_VNNI
  if (level == kAvxVnni) return avx_vnni;
#endif
  if (level != kPortable) return level == kAvx2 ? avx2 : avx512;
#elif defined(__aarch64__)
  if (level == kNeonDot) return neon_dot;
#endif
  return portable;
}

#if defined(__x86_64__)
// The compilers' own test knows AVX-VNNI only in recent versions, and needs their runtime.
inline bool Supports(int level) {
  auto has = [](unsigned value, unsigned bits) { return (value & bits) == bits; };
  unsigned a = 0, b = 0, c = 0, d = 0, saved = 0;
  __get_cpuid(1, &a, &b, &c, &d);
  if (level == kPortable || !has(c, bit_OSXSAVE | bit_FMA | bit_F16C)) return level == kPortable;
  // The system must save the wider registers.
  constexpr unsigned kYmm = 0x06, kZmm = 0xE6;
  __asm__("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
  if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || !has(saved, kYmm) || !has(b, bit_AVX2))
    return false;
  if (level == kAvx512) {
#ifdef NESTNER_AVX512_STAND_IN
    return true;
#endif
    return has(saved, kZmm) && has(c, bit_AVX512VNNI) &&
           has(b, bit_AVX512F | bit_AVX512VL | bit_AVX512BW | bit_AVX512DQ);
  }
#ifndef NESTNER_NO_AVX_VNNI
  if (level == kAvxVnni) return a >= 1 && __get_cpuid_count(7, 1, &a, &b, &c, &d) && has(a, 1 << 4);
#endif
  return level == kAvx2;
}
#elif defined(__aarch64__) && defined(__linux__)
inline bool Supports(int level) {
  constexpr unsigned long kDotProduct = 1 << 20;
  return level == kPortable || (level == kNeonDot && (getauxval(AT_HWCAP) & kDotProduct) != 0);
}
#elif defined(__aarch64__) && defined(__APPLE__)
inline bool Supports(int level) { return level == kPortable || level == kNeonDot; }
#else
inline bool Supports(int level) { return level == kPortable; }
#endif

}  // namespace nestner

// The vector types of the level being compiled, and the few operations that differ between levels.
// This is the only file with intrinsics, and the portable level takes none of them.
//
// Multiply-adds are fused only where Fma says so (-ffp-contract=off). That is what makes a row's
// bits the same in every tile shape, and so in every batch.
#pragma once

#include <cstdint>

#if defined(NESTNER_AVX2) || defined(NESTNER_AVX512)
#include <immintrin.h>
#endif

#define NESTNER_INLINE inline __attribute__((always_inline))
#define NESTNER_UNROLL _Pragma("GCC unroll 16")

namespace nestner {
namespace {

#if defined(NESTNER_AVX512) || defined(NESTNER_AVX512_STAND_IN)
constexpr int kLanes = 16;
constexpr int kRegisters = 32;
#elif defined(NESTNER_AVX2)
constexpr int kLanes = 8;
constexpr int kRegisters = 16;
#elif defined(__aarch64__)
constexpr int kLanes = 4;
constexpr int kRegisters = 32;
#else
constexpr int kLanes = 4;
constexpr int kRegisters = 16;
#endif

constexpr int kVectorBytes = 4 * kLanes;
constexpr float kInfinity = __builtin_inff();

using Floats = float __attribute__((vector_size(kVectorBytes)));
using Ints = int32_t __attribute__((vector_size(kVectorBytes)));
using Bits = uint32_t __attribute__((vector_size(kVectorBytes)));

template <class T>
NESTNER_INLINE T Min(T a, T b) {
  return a < b ? a : b;
}

template <class T>
NESTNER_INLINE T Max(T a, T b) {
  return a > b ? a : b;
}

constexpr int CeilDiv(int value, int divisor) { return (value + divisor - 1) / divisor; }
constexpr int RoundUp(int value, int multiple) { return CeilDiv(value, multiple) * multiple; }

template <class T = Floats>
NESTNER_INLINE T Load(const void* source) {
  T value;
  __builtin_memcpy(&value, source, sizeof value);
  return value;
}

template <class T>
NESTNER_INLINE void Store(void* target, T value) {
  __builtin_memcpy(target, &value, sizeof value);
}

// Subtracting zero changes no value, so it compiles to a bare broadcast.
NESTNER_INLINE Floats Splat(float value) { return value - Floats{}; }

// Touches only the first `count` floats; other lanes get `fill`.
NESTNER_INLINE Floats LoadUpTo(const float* source, int count, float fill = 0) {
  if (__builtin_expect(count >= kLanes, 1)) return Load(source);
#if defined(NESTNER_AVX2)
  Ints wanted = Ints{0, 1, 2, 3, 4, 5, 6, 7} < count;
  return wanted ? Floats(_mm256_maskload_ps(source, __m256i(wanted))) : Splat(fill);
#else
  Floats value = Splat(fill);
  for (int i = 0; i < count; i++) value[i] = source[i];
  return value;
#endif
}

NESTNER_INLINE void StoreUpTo(float* target, int count, Floats value) {
  if (__builtin_expect(count >= kLanes, 1)) return Store(target, value);
  for (int i = 0; i < count; i++) target[i] = value[i];
}

// Combines all lanes pairwise, which keeps the dependency chain short.
template <class Combine>
NESTNER_INLINE float Reduce(Floats value, Combine combine) {
  float lanes[kLanes];
  Store(lanes, value);
  NESTNER_UNROLL
  for (int half = kLanes / 2; half > 0; half /= 2) {
    NESTNER_UNROLL
    for (int i = 0; i < half; i++) lanes[i] = combine(lanes[i], lanes[i + half]);
  }
  return lanes[0];
}

NESTNER_INLINE float Sum(Floats value) {
  return Reduce(value, [](float a, float b) { return a + b; });
}

NESTNER_INLINE float Largest(Floats value) {
  return Reduce(value, [](float a, float b) { return Max(a, b); });
}

NESTNER_INLINE Floats Fma(Floats a, Floats b, Floats c) {
#if defined(NESTNER_AVX512)
  return _mm512_fmadd_ps(a, b, c);
#elif defined(NESTNER_AVX2)
  return _mm256_fmadd_ps(a, b, c);
#elif defined(__aarch64__)
  for (int i = 0; i < kLanes; i++) c[i] = __builtin_fmaf(a[i], b[i], c[i]);
  return c;
#else
  return a * b + c;
#endif
}

#if defined(NESTNER_AVX2)
// GCC makes a compare and a blend of the generic forms, which is twice the work.
NESTNER_INLINE Floats Min(Floats a, Floats b) { return _mm256_min_ps(a, b); }
NESTNER_INLINE Floats Max(Floats a, Floats b) { return _mm256_max_ps(a, b); }
#endif

// Widens kLanes finite half-precision values.
NESTNER_INLINE Floats LoadHalves(const void* source) {
#if defined(NESTNER_AVX512)
  return _mm512_maskz_cvtph_ps(0xFFFF, Load<__m256i>(source));
#elif defined(NESTNER_AVX2)
  return _mm256_cvtph_ps(Load<__m128i>(source));
#else
  using Halves = uint16_t __attribute__((vector_size(kVectorBytes / 2)));
  Bits bits = __builtin_convertvector(Load<Halves>(source), Bits);
  return Floats((bits & 0x8000) << 16 | (bits & 0x7FFF) << 13) * 0x1p112f;
#endif
}

// Stores kLanes values from 0 to 255 as bytes.
NESTNER_INLINE void StoreBytes(void* target, Ints values) {
#if defined(NESTNER_AVX2)
  __m256i all = __m256i(values);
  __m128i words = _mm_packus_epi32(_mm256_castsi256_si128(all), _mm256_extracti128_si256(all, 1));
  _mm_storel_epi64(static_cast<__m128i*>(target), _mm_packus_epi16(words, words));
#else
  using Bytes = uint8_t __attribute__((vector_size(kLanes)));
  Store(target, __builtin_convertvector(values, Bytes));
#endif
}

NESTNER_INLINE void StoreBytes(char* target, Ints a, Ints b, Ints c, Ints d) {
#if defined(NESTNER_AVX2)
  __m256i mixed = _mm256_packus_epi16(_mm256_packus_epi32(__m256i(a), __m256i(b)),
                                      _mm256_packus_epi32(__m256i(c), __m256i(d)));
  Store(target, _mm256_permutevar8x32_epi32(mixed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
#else
  StoreBytes(target, a);
  StoreBytes(target + kLanes, b);
  StoreBytes(target + 2 * kLanes, c);
  StoreBytes(target + 3 * kLanes, d);
#endif
}

// Adds to each lane the eight products of its unsigned bytes in `a0` and `a1` with its signed bytes
// in `w0` and `w1`. Without VNNI they are first summed four at a time in 16 bits, which packing.h
// makes exact, so every level gets the same integers.
NESTNER_INLINE Ints AddByteProducts(Ints sums, Ints a0, Ints w0, Ints a1, Ints w1) {
#if defined(NESTNER_AVX512)
  __m512i half = _mm512_dpbusd_epi32(__m512i(sums), __m512i(a0), __m512i(w0));
  return Ints(_mm512_dpbusd_epi32(half, __m512i(a1), __m512i(w1)));
#elif defined(NESTNER_AVX2)
  __m256i fours = _mm256_add_epi16(_mm256_maddubs_epi16(__m256i(a0), __m256i(w0)),
                                   _mm256_maddubs_epi16(__m256i(a1), __m256i(w1)));
  return sums + Ints(_mm256_madd_epi16(fours, _mm256_set1_epi16(1)));
#else
  using Shorts = int16_t __attribute__((vector_size(kVectorBytes)));
  using Words = uint16_t __attribute__((vector_size(kVectorBytes)));
  auto pairs = [](Ints a, Ints w) {
    return Shorts(Words(a) & 0xFF) * (Shorts(Words(w) << 8) >> 8) +
           Shorts(Words(a) >> 8) * (Shorts(w) >> 8);
  };
  Ints fours = Ints(pairs(a0, w0) + pairs(a1, w1));
  return sums + (Ints(Bits(fours) << 16) >> 16) + (fours >> 16);
#endif
}

}  // namespace
}  // namespace nestner

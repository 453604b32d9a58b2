// The vector types of the level being compiled, and the few operations that differ between levels.
// This is the only file with intrinsics. The portable level takes none, except on Arm, where every
// processor has NEON. The AVX-VNNI level is AVX2 with one more instruction.
//
// Multiply-adds are fused only where Fma says so (-ffp-contract=off). That is what makes a row's
// bits the same in every tile shape, and so in every batch.
#pragma once

#include <cstdint>
#include <utility>

#if defined(NESTNER_AVX2) || defined(NESTNER_AVX512)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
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
#if defined(NESTNER_AVX512)
  return _mm512_mask_loadu_ps(Splat(fill), (1 << count) - 1, source);
#elif defined(NESTNER_AVX2)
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
#if defined(NESTNER_AVX512)
  _mm512_mask_storeu_ps(target, (1 << count) - 1, value);
#else
  for (int i = 0; i < count; i++) target[i] = value[i];
#endif
}

// Lanes of `a`, and from kLanes on of `b`.
template <int... kLane>
NESTNER_INLINE Floats Shuffle(Floats a, Floats b) {
#if defined(__clang__)
  return __builtin_shufflevector(a, b, kLane...);
#else
  return __builtin_shuffle(a, b, Ints{kLane...});
#endif
}

// Swaps each half-block of `a` with its partner in `b`, for blocks of 2 * kHalf lanes.
template <int kHalf, int... kLane>
NESTNER_INLINE void Exchange(Floats& a, Floats& b, std::integer_sequence<int, kLane...>) {
  Floats low = Shuffle<(kLane & kHalf ? kLanes + kLane - kHalf : kLane)...>(a, b);
  b = Shuffle<(kLane & kHalf ? kLanes + kLane : kLane + kHalf)...>(a, b);
  a = low;
}

template <int kHalf = kLanes / 2>
NESTNER_INLINE void Transpose(Floats (&square)[kLanes]) {
  NESTNER_UNROLL
  for (int i = 0; i < kLanes; i++) {
    if ((i & kHalf) == 0)
      Exchange<kHalf>(square[i], square[i + kHalf], std::make_integer_sequence<int, kLanes>{});
  }
  if constexpr (kHalf > 1) Transpose<kHalf / 2>(square);
}

NESTNER_INLINE Floats Fma(Floats a, Floats b, Floats c) {
#if defined(NESTNER_AVX512)
  return _mm512_fmadd_ps(a, b, c);
#elif defined(NESTNER_AVX2)
  return _mm256_fmadd_ps(a, b, c);
#elif defined(__aarch64__)
  return vfmaq_f32(c, a, b);
#else
  return a * b + c;
#endif
}

#if defined(NESTNER_AVX2)
// GCC makes a compare and a blend of the generic forms, which is twice the work.
NESTNER_INLINE Floats Min(Floats a, Floats b) { return _mm256_min_ps(a, b); }
NESTNER_INLINE Floats Max(Floats a, Floats b) { return _mm256_max_ps(a, b); }
#elif defined(NESTNER_AVX512)
NESTNER_INLINE Floats Min(Floats a, Floats b) { return _mm512_maskz_min_ps(0xFFFF, a, b); }
NESTNER_INLINE Floats Max(Floats a, Floats b) { return _mm512_maskz_max_ps(0xFFFF, a, b); }
#endif

template <int kHalf, int... kLane>
NESTNER_INLINE Floats SwapBlocks(Floats value, std::integer_sequence<int, kLane...>) {
  return Shuffle<(kLane ^ kHalf)...>(value, value);
}

// Combines all lanes pairwise, which keeps the dependency chain short.
template <int kHalf = kLanes / 2, class Combine>
NESTNER_INLINE float Reduce(Floats value, Combine combine) {
  value = combine(value, SwapBlocks<kHalf>(value, std::make_integer_sequence<int, kLanes>{}));
  if constexpr (kHalf > 1) return Reduce<kHalf / 2>(value, combine);
  return value[0];
}

NESTNER_INLINE float Sum(Floats value) {
  return Reduce(value, [](Floats a, Floats b) { return a + b; });
}

NESTNER_INLINE float Largest(Floats value) {
  return Reduce(value, [](Floats a, Floats b) { return Max(a, b); });
}

// Widens kLanes finite half-precision values.
NESTNER_INLINE Floats LoadHalves(const void* source) {
#if defined(NESTNER_AVX512)
  return _mm512_maskz_cvtph_ps(0xFFFF, Load<__m256i>(source));
#elif defined(NESTNER_AVX2)
  return _mm256_cvtph_ps(Load<__m128i>(source));
#elif defined(__aarch64__)
  return vcvt_f32_f16(vreinterpret_f16_u16(Load<uint16x4_t>(source)));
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
#elif defined(NESTNER_AVX512)
  __m512i mixed = _mm512_packus_epi16(_mm512_packus_epi32(__m512i(a), __m512i(b)),
                                      _mm512_packus_epi32(__m512i(c), __m512i(d)));
  Store(target,
        Shuffle<0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15>(Floats(mixed), Floats{}));
#else
  StoreBytes(target, a);
  StoreBytes(target + kLanes, b);
  StoreBytes(target + 2 * kLanes, c);
  StoreBytes(target + 3 * kLanes, d);
#endif
}

// NEON multiplies signed bytes only, so there the staged bytes are this much too low.
#if defined(__aarch64__)
constexpr int kByteShift = 128;
#else
constexpr int kByteShift = 0;
#endif

// Adds to each lane the eight products of its staged bytes in `a0` and `a1` with its signed bytes
// in `w0` and `w1`. Without VNNI they are first summed four at a time in 16 bits, which packing.h
// makes exact, so every level gets the same integers.
NESTNER_INLINE Ints AddByteProducts(Ints sums, Ints a0, Ints w0, Ints a1, Ints w1) {
#if defined(NESTNER_AVX512)
  __m512i half = _mm512_dpbusd_epi32(__m512i(sums), __m512i(a0), __m512i(w0));
  return Ints(_mm512_dpbusd_epi32(half, __m512i(a1), __m512i(w1)));
#elif defined(NESTNER_AVX_VNNI)
  __m256i half = _mm256_dpbusd_avx_epi32(__m256i(sums), __m256i(a0), __m256i(w0));
  return Ints(_mm256_dpbusd_avx_epi32(half, __m256i(a1), __m256i(w1)));
#elif defined(NESTNER_NEON_DOT)
  return vdotq_s32(vdotq_s32(sums, int8x16_t(a0), int8x16_t(w0)), int8x16_t(a1), int8x16_t(w1));
#elif defined(__aarch64__)
  auto low = [](Ints bytes) { return vget_low_s8(int8x16_t(bytes)); };
  int16x8_t lower = vmlal_s8(vmull_s8(low(a0), low(w0)), low(a1), low(w1));
  int16x8_t upper =
      vmlal_high_s8(vmull_high_s8(int8x16_t(a0), int8x16_t(w0)), int8x16_t(a1), int8x16_t(w1));
  return vpadalq_s16(sums, vpaddq_s16(lower, upper));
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

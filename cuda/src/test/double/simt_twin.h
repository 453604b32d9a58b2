// The host's twin of simt.cuh: the same names, implemented by the driver double.
#pragma once

#include <algorithm>

#include "registry.h"
#include "simt_calls.h"

#define DEVICE inline __attribute__((always_inline))
#define threadIdx ::driver_double::thread_index()
#define blockIdx ::driver_double::block_index()
#define blockDim ::driver_double::block_size()
#define gridDim ::driver_double::grid_size()

#define CLUSTER_KERNEL(name, blocks, threads, ...)                       \
  void name(__VA_ARGS__);                                                \
  const bool name##_is_registered =                                      \
      driver_double::Registration<name>::add_as(#name, threads, blocks); \
  void name(__VA_ARGS__)
#define KERNEL(name, threads, ...) CLUSTER_KERNEL(name, 1, threads, __VA_ARGS__)

namespace nestner {

using std::min;

// Copied as one 16-byte access, so that its alignment is checked as a GPU would.
template <class T>
struct alignas(16) Quad {
  T x, y, z, w;

  Quad() = default;
  DEVICE Quad(T a, T b, T c, T d) : x(a), y(b), z(c), w(d) {}
  DEVICE Quad(const Quad& other) { *this = other; }
  DEVICE Quad& operator=(const Quad& other) {
    using Whole = driver_double::Words;
    *reinterpret_cast<Whole*>(this) = *reinterpret_cast<const Whole*>(&other);
    return *this;
  }
};
using float4 = Quad<float>;
using uint4 = Quad<uint32_t>;

template <class T>
DEVICE T& shared() {
  return *static_cast<T*>(driver_double::static_shared(sizeof(T)));
}

DEVICE float* shared_floats() { return static_cast<float*>(driver_double::dynamic_shared()); }

using driver_double::shuffle_xor;
using driver_double::sync_block;
using driver_double::sync_cluster;
using driver_double::sync_grid;
using driver_double::sync_warp;
using driver_double::to_half;

template <class T>
DEVICE T* in_block(T* local, int rank) {
  return static_cast<T*>(driver_double::shared_in_block(local, rank));
}

DEVICE float fast_exp(float x) { return expf(x); }
DEVICE float fast_reciprocal(float x) { return 1 / x; }

DEVICE uint32_t to_halves(float low, float high) {
  return to_half(low) | uint32_t(to_half(high)) << 16;
}

DEVICE void mma(float (&c)[4], const uint4& a, uint32_t b0, uint32_t b1) {
  const driver_double::Floats product =
      driver_double::multiply(driver_double::Words{a.x, a.y, a.z, a.w}, b0, b1);
  for (int i = 0; i < 4; ++i) c[i] += product[i];
}

}  // namespace nestner

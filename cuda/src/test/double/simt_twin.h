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
#define ROOMY_KERNEL KERNEL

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

// A copy spoils its target when it starts, and fills it only when it is waited for.
template <int kDepth>
struct CopyPipeline {
  uint4* targets[kDepth] = {};
  const uint4* sources[kDepth] = {};

  DEVICE void start(uint4* to, const uint4* from) {
#pragma GCC unroll 8
    for (int i = 1; i < kDepth; ++i) targets[i - 1] = targets[i], sources[i - 1] = sources[i];
    targets[kDepth - 1] = to;
    sources[kDepth - 1] = from;
    if (from != nullptr) *to = {~0u, ~0u, ~0u, ~0u};
  }

  DEVICE void finish_oldest() {
    if (sources[0] != nullptr) *targets[0] = *sources[0];
  }
};

// Only the data's way is modelled: a cluster barrier stands in for the counting of bytes.
struct alignas(8) Mailbox {
  DEVICE void open() {}
  DEVICE void expect(int) {}
  DEVICE void send(uint4* local, int rank, const uint4& value) { *in_block(local, rank) = value; }
  DEVICE void await(int) { sync_cluster(); }
};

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

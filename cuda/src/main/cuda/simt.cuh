// Everything that kernels need from CUDA, and the only inline PTX. Any compiler but nvcc gets the
// driver double's twin of this file, so kernels must use nothing else that is specific to CUDA.
#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>

#ifndef __CUDACC__
#include "simt_twin.h"
#else
#include <cooperative_groups.h>
#include <cuda_fp16.h>

#define DEVICE __device__ __forceinline__
#define KERNEL(name, threads, ...) \
  extern "C" __global__ void __launch_bounds__(threads) name(__VA_ARGS__)

namespace nestner {

// The block's shared memory. A kernel uses one of these two, with one type.
template <class T>
DEVICE T& shared() {
  __shared__ T value;
  return value;
}

DEVICE float* shared_floats() {
  extern __shared__ float floats[];
  return floats;
}

DEVICE void sync_warp() { __syncwarp(); }
DEVICE void sync_block() { __syncthreads(); }
DEVICE void sync_grid() { cooperative_groups::this_grid().sync(); }

#if __CUDA_ARCH__ >= 900
#define CLUSTER_KERNEL(name, blocks, threads, ...) \
  extern "C" __global__ void __cluster_dims__(blocks) __launch_bounds__(threads) name(__VA_ARGS__)

DEVICE void sync_cluster() { cooperative_groups::this_cluster().sync(); }

// The same place in the shared memory of another block of the cluster.
template <class T>
DEVICE T* in_block(T* local, int rank) {
  return cooperative_groups::this_cluster().map_shared_rank(local, rank);
}
#endif

DEVICE float shuffle_xor(float value, int lanes) { return __shfl_xor_sync(~0u, value, lanes); }

DEVICE float fast_exp(float x) { return __expf(x); }
DEVICE float fast_reciprocal(float x) { return __fdividef(1.0f, x); }

DEVICE uint16_t to_half(float value) { return __half_as_ushort(__float2half_rn(value)); }

DEVICE uint32_t to_halves(float low, float high) {
  const __half2 pair = __floats2half2_rn(low, high);
  return *reinterpret_cast<const uint32_t*>(&pair);
}

// c[16, 8] += a[16, 16] * b[16, 8] across a warp, in the fragment layout of PTX's mma.m16n8k16.
DEVICE void mma(float (&c)[4], const uint4& a, uint32_t b0, uint32_t b1) {
#if __CUDA_ARCH__ >= 800
  asm volatile(
      "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"
      " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
      : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b0), "r"(b1));
#else
  // Turing multiplies only eight deep.
  asm volatile(
      "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32"
      " {%0, %1, %2, %3}, {%4, %5}, {%8}, {%0, %1, %2, %3};\n"
      "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32"
      " {%0, %1, %2, %3}, {%6, %7}, {%9}, {%0, %1, %2, %3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
      : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b0), "r"(b1));
#endif
}

}  // namespace nestner
#endif

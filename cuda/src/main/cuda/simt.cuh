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
// For a kernel that ptxas would make spill, to fit a third block on a multiprocessor.
#define ROOMY_KERNEL(name, threads, ...) \
  extern "C" __global__ void __launch_bounds__(threads, 2) name(__VA_ARGS__)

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

DEVICE uint32_t shared_address(const void* local) {
  return uint32_t(__cvta_generic_to_shared(local));
}

// A thread's copies from device to shared memory, of which it starts kDepth before it needs one.
template <int kDepth>
struct CopyPipeline {
  // A null source takes its place in the line, and copies nothing.
  DEVICE void start(uint4* to, const uint4* from) {
#if __CUDA_ARCH__ >= 800
    if (from != nullptr) {
      asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(shared_address(to)),
                   "l"(__cvta_generic_to_global(from))
                   : "memory");
    }
    asm volatile("cp.async.commit_group;" ::: "memory");
#else
    if (from != nullptr) *to = *from;
#endif
  }

  DEVICE void finish_oldest() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_group %0;" ::"n"(kDepth - 1) : "memory");
#endif
  }
};

#if __CUDA_ARCH__ >= 900
#define CLUSTER_KERNEL(name, blocks, threads, ...) \
  extern "C" __global__ void __cluster_dims__(blocks) __launch_bounds__(threads) name(__VA_ARGS__)

DEVICE void sync_cluster() { cooperative_groups::this_cluster().sync(); }

// The same place in the shared memory of another block of the cluster.
template <class T>
DEVICE T* in_block(T* local, int rank) {
  return cooperative_groups::this_cluster().map_shared_rank(local, rank);
}

// An mbarrier in shared memory that counts the bytes which the cluster sends to its block.
struct alignas(8) Mailbox {
  uint64_t barrier;

  // For one thread, before a cluster barrier.
  DEVICE void open() {
    asm volatile(
        "mbarrier.init.shared::cta.b64 [%0], 1;\nfence.mbarrier_init.release.cluster;" ::"r"(
            shared_address(this))
        : "memory");
  }

  // For one thread, once for each delivery.
  DEVICE void expect(int bytes) {
    asm volatile(
        "mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(shared_address(this)),
        "r"(bytes)
        : "memory");
  }

  // Stores to the same place in another block, and tells that block's mailbox.
  DEVICE void send(uint4* local, int rank, const uint4& value) {
    asm volatile(
        "{\n.reg .b32 to, box;\n"
        "mapa.shared::cluster.u32 to, %0, %2;\n"
        "mapa.shared::cluster.u32 box, %1, %2;\n"
        "st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.v4.b32"
        " [to], {%3, %4, %5, %6}, [box];\n}" ::"r"(shared_address(local)),
        "r"(shared_address(this)), "r"(rank), "r"(value.x), "r"(value.y), "r"(value.z), "r"(value.w)
        : "memory");
  }

  // For every thread. Deliveries are numbered from zero.
  DEVICE void await(int delivery) {
    for (uint32_t done = 0; done == 0;) {
      asm volatile(
          "{\n.reg .pred p;\n"
          "mbarrier.try_wait.parity.acquire.cluster.shared::cta.b64 p, [%1], %2;\n"
          "selp.u32 %0, 1, 0, p;\n}"
          : "=r"(done)
          : "r"(shared_address(this)), "r"(delivery % 2)
          : "memory");
    }
  }
};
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

// Kernels with one mistake each, which prove that the double catches it. All run one or two blocks
// of 64 threads on 64 values, and are correct unless `faulty` is set.
#include "common.cuh"

namespace nestner::faulty {

constexpr int kThreads = 64;

struct Values {
  float at[kThreads];
};

DEVICE int opposite() { return kThreads - 1 - threadIdx.x; }

KERNEL(write_past_the_end, kThreads, float* values, int faulty) {
  if (blockIdx.x == 0) values[threadIdx.x + (threadIdx.x == kThreads - 1 ? faulty : 0)] = 1;
}

KERNEL(read_before_the_barrier, kThreads, float* values, int faulty) {
  if (blockIdx.x > 0) return;
  Values& staged = shared<Values>();
  staged.at[threadIdx.x] = 0;
  sync_block();
  staged.at[threadIdx.x] = values[threadIdx.x];
  if (!faulty) sync_block();
  values[threadIdx.x] = staged.at[opposite()];
}

// All threads read a value, and then one of them replaces it.
KERNEL(overwrite_before_the_barrier, kThreads, float* values, int faulty) {
  if (blockIdx.x > 0) return;
  Values& staged = shared<Values>();
  staged.at[threadIdx.x] = 0;
  sync_block();
  values[threadIdx.x] = staged.at[0];
  faulty ? sync_warp() : sync_block();
  if (threadIdx.x == 0) staged.at[0] = 1;
}

KERNEL(share_between_blocks, kThreads, float* values, int faulty) {
  if (blockIdx.x == 0 || faulty) values[threadIdx.x] = 1;
}

KERNEL(skip_the_barrier, kThreads, float*, int faulty) {
  if (!faulty || threadIdx.x > 0) sync_block();
}

KERNEL(read_unwritten, kThreads, float* values, int faulty) {
  if (blockIdx.x > 0) return;
  Values& staged = shared<Values>();
  if (!faulty || threadIdx.x > 0) staged.at[threadIdx.x] = 1;
  sync_block();
  values[threadIdx.x] = staged.at[opposite()];
}

KERNEL(load_misaligned, kThreads, float* values, int faulty) {
  if (blockIdx.x > 0 || threadIdx.x > 0) return;
  const float4 quad = *reinterpret_cast<const float4*>(values + faulty);
  values[0] = add_dot(0, quad, quad);
}

}  // namespace nestner::faulty

// What a running kernel may ask of the double. Values travel in registers, so that the calls
// themselves make no access that needs checking.
#pragma once

#include <cstddef>
#include <cstdint>

namespace driver_double {

struct Dim {
  unsigned x, y, z;
};
using Words = uint32_t __attribute__((vector_size(16)));
using Floats = float __attribute__((vector_size(16)));

// These never change for the calling thread.
[[gnu::const]] Dim thread_index();
[[gnu::const]] Dim block_index();
[[gnu::const]] Dim block_size();
[[gnu::const]] Dim grid_size();

void* static_shared(size_t bytes);
void* dynamic_shared();
void* shared_in_block(void* local, int rank);

void sync_warp();
void sync_block();
void sync_cluster();
void sync_grid();

// These wait for the whole warp but, as on a GPU, order no memory.
float shuffle_xor(float value, int lanes);
Floats multiply(Words a, uint32_t b0, uint32_t b1);

[[gnu::const]] uint16_t to_half(float value);

}  // namespace driver_double

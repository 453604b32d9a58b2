// The driver's result codes, declared here so that the double builds without the CUDA toolkit.
#pragma once

#include <string>

namespace driver_double {

#define DRIVER_DOUBLE_STATUSES(X)                 \
  X(CUDA_SUCCESS, 0)                              \
  X(CUDA_ERROR_INVALID_VALUE, 1)                  \
  X(CUDA_ERROR_OUT_OF_MEMORY, 2)                  \
  X(CUDA_ERROR_NOT_INITIALIZED, 3)                \
  X(CUDA_ERROR_NO_DEVICE, 100)                    \
  X(CUDA_ERROR_INVALID_DEVICE, 101)               \
  X(CUDA_ERROR_INVALID_IMAGE, 200)                \
  X(CUDA_ERROR_INVALID_CONTEXT, 201)              \
  X(CUDA_ERROR_NO_BINARY_FOR_GPU, 209)            \
  X(CUDA_ERROR_INVALID_HANDLE, 400)               \
  X(CUDA_ERROR_NOT_FOUND, 500)                    \
  X(CUDA_ERROR_ILLEGAL_ADDRESS, 700)              \
  X(CUDA_ERROR_MISALIGNED_ADDRESS, 716)           \
  X(CUDA_ERROR_LAUNCH_FAILED, 719)                \
  X(CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, 720) \
  X(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, 900)   \
  X(CUDA_ERROR_INVALID_CLUSTER_SIZE, 912)

enum Status : int {
#define DRIVER_DOUBLE_ENUMERATOR(name, code) name = code,
  DRIVER_DOUBLE_STATUSES(DRIVER_DOUBLE_ENUMERATOR)
};

// A mistake in queued work. Like a fault on a GPU, it ruins the context.
struct Fault {
  Status status;
  std::string what;
};

}  // namespace driver_double

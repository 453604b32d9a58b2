// The part of the CUDA driver API that Driver.java calls. Where a GPU would quietly be slow or
// undefined, as with a copy from pageable memory, this refuses.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <map>
#include <memory>
#include <new>
#include <optional>

#include "machine.h"
#include "streams.h"

namespace driver_double {
namespace {

constexpr uint32_t kFatbinMagic = 0xBA55ED50;
constexpr unsigned kLargestGridSide = 65535;
constexpr int kFirstClusterCapability = 90;
constexpr int kMultiprocessorCount = 16;
constexpr int kCapabilityMajor = 75;
constexpr int kCapabilityMinor = 76;

// Here a driver cannot compile PTX for a GPU that came out after it.
constexpr int kBlackwell = 100;
constexpr int kBlackwellDriver = 12080;
constexpr int kParamInfoDriver = 12040;
constexpr size_t kContextBytes = 1 << 20;

using Graph = std::vector<std::function<void(Stream&)>>;

struct Context {
  std::map<const Stream*, Graph> captures;
  std::map<const void*, std::unique_ptr<Graph>> graphs;
  std::map<const void*, std::unique_ptr<Region>> allocations;
  std::map<const void*, std::unique_ptr<Stream>> streams;
  std::optional<Fault> fault;
};

bool initialised = false;
int retained = 0;
Context context;
thread_local Context* current_context = nullptr;

template <class Call>
Status after_init(Call call) {
  const std::lock_guard guard(the_lock);
  return initialised ? call() : CUDA_ERROR_NOT_INITIALIZED;
}

template <class Call>
Status in_context(Call call) {
  return after_init([&] {
    if (current_context == nullptr || retained == 0) return CUDA_ERROR_INVALID_CONTEXT;
    try {
      if (!context.fault) return call();
    } catch (const Fault& fault) {
      context.fault = fault;
    } catch (const std::bad_alloc&) {
      return CUDA_ERROR_OUT_OF_MEMORY;
    }
    return context.fault->status;
  });
}

template <class Call>
Status on_stream(Stream* stream, Counter counter, Call call) {
  return in_context([&] {
    if (context.streams.count(stream) == 0) return CUDA_ERROR_INVALID_HANDLE;
    ++counters[counter];
    return call();
  });
}

// Work goes into the graph that its stream is capturing, or else to the stream.
Status submit(Stream* stream, Counter counter, Graph::value_type work) {
  const auto capture = context.captures.find(stream);
  if (capture == context.captures.end()) {
    work(*stream);
  } else {
    --counters[counter];
    capture->second.push_back(std::move(work));
  }
  return CUDA_SUCCESS;
}

Status keep(Graph graph, Graph** handle) {
  auto own = std::make_unique<Graph>(std::move(graph));
  *handle = own.get();
  context.graphs[*handle] = std::move(own);
  return CUDA_SUCCESS;
}

template <class T, class Value>
Status answer(T* into, Value value) {
  *into = value;
  return CUDA_SUCCESS;
}

bool is_within(Region::Kind kind, const void* address, size_t bytes) {
  const Region* region = Region::holding(address, bytes);
  return region != nullptr && region->kind == kind;
}

Status allocate(Region::Kind kind, void** address, size_t bytes) {
  if (bytes == 0) return CUDA_ERROR_INVALID_VALUE;
  const size_t device_bytes = kind == Region::kDevice ? bytes : 0;
  if (counters[kLiveBytes] + device_bytes > hardware.memory_bytes) return CUDA_ERROR_OUT_OF_MEMORY;
  auto region = std::make_unique<Region>(kind, bytes);
  *address = region->data;
  context.allocations[*address] = std::move(region);
  ++counters[kAllocations];
  counters[kLiveBytes] += device_bytes;
  return CUDA_SUCCESS;
}

// Does not wait for queued work, which the real driver does not promise either.
Status release(Region::Kind kind, void* address) {
  const auto found = context.allocations.find(address);
  if (found == context.allocations.end() || found->second->kind != kind) {
    return CUDA_ERROR_INVALID_VALUE;
  }
  if (kind == Region::kDevice) counters[kLiveBytes] -= found->second->size;
  context.allocations.erase(found);
  return CUDA_SUCCESS;
}

Status launch(const Kernel* kernel, Dim grid, Dim block, size_t shared_bytes, Stream* stream,
              void** arguments, bool cooperative) {
  return on_stream(stream, kLaunches, [&] {
    const size_t blocks = size_t(grid.x) * grid.y * grid.z;
    if (blocks == 0 || grid.x > INT32_MAX || std::max(grid.y, grid.z) > kLargestGridSide ||
        block.x == 0 || block.x % kWarpSize != 0 || block.x > kernel->most_threads ||
        block.y != 1 || block.z != 1 || shared_bytes > kSharedBytes) {
      return CUDA_ERROR_INVALID_VALUE;
    }
    if (grid.x % kernel->cluster_blocks != 0) return CUDA_ERROR_INVALID_CLUSTER_SIZE;
    // Only one block a multiprocessor is sure to be resident, whatever its registers.
    if (cooperative && blocks > size_t(hardware.multiprocessors)) {
      return CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE;
    }
    std::vector<uint64_t> values(kernel->parameter_sizes.size());
    for (size_t i = 0; i < values.size(); ++i) {
      memcpy(&values[i], arguments[i], kernel->parameter_sizes[i]);
    }
    const Launch whole{kernel, grid, block.x, shared_bytes, cooperative, std::move(values)};
    return submit(stream, kLaunches, [whole](Stream& on) { on.launch(whole); });
  });
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int cuGetErrorName(int status, const char** name) {
#define DRIVER_DOUBLE_NAME(known, code) \
  if (status == code) return answer(name, #known);
  DRIVER_DOUBLE_STATUSES(DRIVER_DOUBLE_NAME)
  return CUDA_ERROR_INVALID_VALUE;
}

// For a fault, says what the kernel did and where.
int cuGetErrorString(int status, const char** text) {
  const std::lock_guard guard(the_lock);
  const bool is_fault = context.fault && context.fault->status == status;
  return answer(text, is_fault ? context.fault->what.c_str() : "refused by the driver double");
}

int cuDriverGetVersion(int* version) {
  const std::lock_guard guard(the_lock);
  return answer(version, hardware.driver_version);
}

int cuInit(unsigned) {
  const std::lock_guard guard(the_lock);
  initialised = hardware.devices > 0;
  return initialised ? CUDA_SUCCESS : CUDA_ERROR_NO_DEVICE;
}

int cuDeviceGet(int* device, int ordinal) {
  return after_init([&] { return ordinal == 0 ? answer(device, 0) : CUDA_ERROR_INVALID_DEVICE; });
}

int cuDeviceGetName(char* name, int size, int) {
  return after_init([&] {
    snprintf(name, size, "emulated GPU");
    return CUDA_SUCCESS;
  });
}

int cuDeviceGetAttribute(int* value, int attribute, int) {
  return after_init([&] {
    if (attribute == kMultiprocessorCount) return answer(value, hardware.multiprocessors);
    if (attribute == kCapabilityMajor) return answer(value, hardware.capability / 10);
    if (attribute == kCapabilityMinor) return answer(value, hardware.capability % 10);
    return CUDA_ERROR_INVALID_VALUE;
  });
}

int cuDevicePrimaryCtxRetain(void** handle, int) {
  return after_init([&] {
    if (hardware.memory_bytes < kContextBytes) return CUDA_ERROR_OUT_OF_MEMORY;
    ++retained;
    return answer(handle, &context);
  });
}

// The last release destroys the context, with its memory and its fault.
int cuDevicePrimaryCtxRelease_v2(int) {
  return after_init([&] {
    if (retained == 0) return CUDA_ERROR_INVALID_CONTEXT;
    if (--retained == 0) {
      context = {};
      counters[kLiveBytes] = 0;
    }
    return CUDA_SUCCESS;
  });
}

int cuCtxSetCurrent(void* handle) {
  return after_init([&] { return answer(&current_context, static_cast<Context*>(handle)); });
}

// Any fatbin stands for the kernels that were compiled into the double.
int cuModuleLoadData(void** module, const uint32_t* image) {
  return in_context([&] {
    if (hardware.capability >= kBlackwell && hardware.driver_version < kBlackwellDriver) {
      return CUDA_ERROR_NO_BINARY_FOR_GPU;
    }
    return *image == kFatbinMagic ? answer(module, &kernels()) : CUDA_ERROR_INVALID_IMAGE;
  });
}

int cuModuleUnload(void* module) {
  return in_context(
      [&] { return module == &kernels() ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE; });
}

int cuModuleGetFunction(const Kernel** function, void*, const char* name) {
  return in_context([&] {
    const auto found = kernels().find(name);
    if (found == kernels().end() ||
        (found->second.cluster_blocks > 1 && hardware.capability < kFirstClusterCapability)) {
      return CUDA_ERROR_NOT_FOUND;
    }
    return answer(function, &found->second);
  });
}

static int param_info(const Kernel* kernel, size_t index, size_t* offset, size_t* size) {
  return in_context([&] {
    if (index >= kernel->parameter_sizes.size()) return CUDA_ERROR_INVALID_VALUE;
    *offset = *size = 0;
    for (size_t i = 0; i <= index; ++i) {
      const size_t end = *offset + *size;
      *size = kernel->parameter_sizes[i];
      *offset = (end + *size - 1) / *size * *size;
    }
    return CUDA_SUCCESS;
  });
}

// The linker asks this on each look-up, so an older driver has no address for the function.
[[gnu::used]] static auto find_param_info() -> decltype(&param_info) {
  return hardware.driver_version < kParamInfoDriver ? nullptr : param_info;
}

[[gnu::ifunc("find_param_info")]] int cuFuncGetParamInfo(const Kernel*, size_t, size_t*, size_t*);

int cuMemGetInfo_v2(size_t* free, size_t* total) {
  return in_context([&] {
    *total = hardware.memory_bytes;
    return answer(free, hardware.memory_bytes - counters[kLiveBytes]);
  });
}

int cuMemAlloc_v2(void** address, size_t bytes) {
  return in_context([&] { return allocate(Region::kDevice, address, bytes); });
}

int cuMemFree_v2(void* address) {
  return in_context([&] { return release(Region::kDevice, address); });
}

int cuMemHostAlloc(void** address, size_t bytes, unsigned) {
  return in_context([&] { return allocate(Region::kPinned, address, bytes); });
}

int cuMemFreeHost(void* address) {
  return in_context([&] { return release(Region::kPinned, address); });
}

int cuStreamCreate(Stream** handle, unsigned) {
  return in_context([&] {
    auto stream = std::make_unique<Stream>();
    *handle = stream.get();
    context.streams[*handle] = std::move(stream);
    return CUDA_SUCCESS;
  });
}

int cuStreamSynchronize(Stream* stream) {
  return on_stream(stream, kWaits, [&] {
    if (context.captures.count(stream) > 0) return CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED;
    stream->wait();
    return CUDA_SUCCESS;
  });
}

int cuStreamDestroy_v2(Stream* stream) {
  return on_stream(stream, kWaits, [&] {
    stream->wait();
    context.streams.erase(stream);
    return CUDA_SUCCESS;
  });
}

int cuMemcpyHtoDAsync_v2(void* to, const void* from, size_t bytes, Stream* stream) {
  return on_stream(stream, kUploads, [&] {
    if (!is_within(Region::kDevice, to, bytes) || !is_within(Region::kPinned, from, bytes)) {
      return CUDA_ERROR_INVALID_VALUE;
    }
    return submit(stream, kUploads, [=](Stream& on) { on.copy_to_device(to, from, bytes); });
  });
}

int cuMemcpyDtoHAsync_v2(void* to, const void* from, size_t bytes, Stream* stream) {
  return on_stream(stream, kDownloads, [&] {
    if (!is_within(Region::kPinned, to, bytes) || !is_within(Region::kDevice, from, bytes)) {
      return CUDA_ERROR_INVALID_VALUE;
    }
    return submit(stream, kDownloads, [=](Stream& on) { on.copy_to_host(to, from, bytes); });
  });
}

int cuLaunchKernel(const Kernel* kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                   unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                   Stream* stream, void** arguments, void**) {
  return launch(kernel, {grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, stream,
                arguments, false);
}

int cuLaunchCooperativeKernel(const Kernel* kernel, unsigned grid_x, unsigned grid_y,
                              unsigned grid_z, unsigned block_x, unsigned block_y, unsigned block_z,
                              unsigned shared_bytes, Stream* stream, void** arguments) {
  return launch(kernel, {grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, stream,
                arguments, true);
}

int cuStreamBeginCapture_v2(Stream* stream, int) {
  return in_context([&] {
    return context.captures.try_emplace(stream).second ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
  });
}

int cuStreamEndCapture(Stream* stream, Graph** graph) {
  return in_context([&] {
    auto capture = context.captures.extract(stream);
    return capture ? keep(std::move(capture.mapped()), graph) : CUDA_ERROR_INVALID_VALUE;
  });
}

int cuGraphInstantiateWithFlags(Graph** runnable, Graph* graph, unsigned long long) {
  return in_context([&] {
    return context.graphs.count(graph) > 0 ? keep(*graph, runnable) : CUDA_ERROR_INVALID_VALUE;
  });
}

int cuGraphLaunch(Graph* graph, Stream* stream) {
  return on_stream(stream, kLaunches, [&] {
    if (context.graphs.count(graph) == 0) return CUDA_ERROR_INVALID_VALUE;
    for (const auto& work : *graph) work(*stream);
    return CUDA_SUCCESS;
  });
}

int cuGraphDestroy(Graph* graph) {
  return in_context(
      [&] { return context.graphs.erase(graph) > 0 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE; });
}

int cuGraphExecDestroy(Graph* graph) { return cuGraphDestroy(graph); }

}  // extern "C"
#pragma GCC visibility pop

}  // namespace driver_double

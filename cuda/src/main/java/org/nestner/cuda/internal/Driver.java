package org.nestner.cuda.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.bytedeco.cuda.cudart.CUctx_st;
import org.bytedeco.cuda.cudart.CUfunc_st;
import org.bytedeco.cuda.cudart.CUmod_st;
import org.bytedeco.cuda.cudart.CUstream_st;
import org.bytedeco.cuda.global.cudart;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;
import org.bytedeco.javacpp.SizeTPointer;

/**
 * Every call into the CUDA driver, with its result checked. Calling a function that the driver
 * lacks ends the JVM, so each one here must be in the driver double and in CUDA 13.0.
 *
 * <p>Native scratch space comes from direct buffers: JavaCPP's own allocations fail once the
 * process outgrows the Java heap a few times.
 */
final class Driver {
  private static final int LONGEST_NAME = 256;

  private Driver() {}

  static ByteBuffer nativeBuffer(int bytes) {
    return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
  }

  /** 1000 times the major CUDA version that the driver supports, plus 10 times the minor. */
  static int version() {
    int[] version = new int[1];
    check("cuDriverGetVersion", cudart.cuDriverGetVersion(version));
    return version[0];
  }

  static OptionalInt firstDevice() {
    int status = cudart.cuInit(0);
    if (status == cudart.CUDA_ERROR_NO_DEVICE) {
      return OptionalInt.empty();
    }
    check("cuInit", status);
    int[] device = new int[1];
    check("cuDeviceGet", cudart.cuDeviceGet(device, 0));
    return OptionalInt.of(device[0]);
  }

  static String name(int device) {
    byte[] name = new byte[LONGEST_NAME];
    check("cuDeviceGetName", cudart.cuDeviceGetName(name, name.length, device));
    return new String(name, UTF_8).trim();
  }

  /** The compute capability, as in 90 for sm_90. */
  static int capability(int device) {
    return 10 * attribute(device, cudart.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)
        + attribute(device, cudart.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  }

  static int multiprocessors(int device) {
    return attribute(device, cudart.CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  }

  static CUctx_st retainContext(int device) {
    CUctx_st context = new CUctx_st();
    check("cuDevicePrimaryCtxRetain", cudart.cuDevicePrimaryCtxRetain(context, device));
    return context;
  }

  static void releaseContext(int device) {
    checkCleanUp("cuDevicePrimaryCtxRelease", cudart.cuDevicePrimaryCtxRelease(device));
  }

  static void setContext(CUctx_st context) {
    checkCleanUp("cuCtxSetCurrent", cudart.cuCtxSetCurrent(context));
  }

  static CUmod_st loadModule(byte[] image) {
    // The driver reads an image that is not binary as text, up to a zero.
    ByteBuffer copy = nativeBuffer(image.length + Long.BYTES).put(0, image);
    CUmod_st module = new CUmod_st();
    try {
      check("cuModuleLoadData", cudart.cuModuleLoadData(module, new Pointer(copy)));
    } finally {
      Reference.reachabilityFence(copy);
    }
    return module;
  }

  static void unloadModule(CUmod_st module) {
    checkCleanUp("cuModuleUnload", cudart.cuModuleUnload(module));
  }

  static CUfunc_st function(CUmod_st module, String name) {
    CUfunc_st function = new CUfunc_st();
    check("cuModuleGetFunction for " + name, cudart.cuModuleGetFunction(function, module, name));
    return function;
  }

  static List<Integer> parameterSizes(CUfunc_st function) {
    List<Integer> sizes = new ArrayList<>();
    SizePair offsetAndSize = new SizePair();
    while (true) {
      int status =
          cudart.cuFuncGetParamInfo(
              function, sizes.size(), offsetAndSize.pointer(0), offsetAndSize.pointer(1));
      if (status == cudart.CUDA_ERROR_INVALID_VALUE) {
        return sizes;
      }
      check("cuFuncGetParamInfo", status);
      sizes.add((int) offsetAndSize.value(1));
    }
  }

  static long freeBytes() {
    SizePair freeAndTotal = new SizePair();
    check("cuMemGetInfo", cudart.cuMemGetInfo(freeAndTotal.pointer(0), freeAndTotal.pointer(1)));
    return freeAndTotal.value(0);
  }

  static long allocate(long bytes) {
    long[] address = new long[1];
    check("cuMemAlloc", cudart.cuMemAlloc(address, bytes));
    return address[0];
  }

  static void free(long address) {
    checkCleanUp("cuMemFree", cudart.cuMemFree(address));
  }

  static BytePointer allocatePinned(int bytes) {
    BytePointer pinned = new BytePointer();
    check("cuMemHostAlloc", cudart.cuMemHostAlloc(pinned, bytes, 0));
    return pinned.capacity(bytes);
  }

  static void freePinned(BytePointer pinned) {
    checkCleanUp("cuMemFreeHost", cudart.cuMemFreeHost(pinned.position(0)));
  }

  /** A stream that does not wait for the default one, which other libraries may be using. */
  static CUstream_st createStream() {
    CUstream_st stream = new CUstream_st();
    check("cuStreamCreate", cudart.cuStreamCreate(stream, cudart.CU_STREAM_NON_BLOCKING));
    return stream;
  }

  static void await(CUstream_st stream) {
    check("cuStreamSynchronize", cudart.cuStreamSynchronize(stream));
  }

  /** Waits for work whose results nobody wants any more, and destroys the stream. */
  static void destroyStream(CUstream_st stream) {
    checkCleanUp("cuStreamSynchronize", cudart.cuStreamSynchronize(stream));
    checkCleanUp("cuStreamDestroy", cudart.cuStreamDestroy(stream));
  }

  static void copyToDevice(long to, BytePointer from, int bytes, CUstream_st stream) {
    check("cuMemcpyHtoDAsync", cudart.cuMemcpyHtoDAsync(to, from, bytes, stream));
  }

  static void copyToHost(BytePointer to, long from, int bytes, CUstream_st stream) {
    check("cuMemcpyDtoHAsync", cudart.cuMemcpyDtoHAsync(to, from, bytes, stream));
  }

  static void launch(
      CUfunc_st function, Grid grid, CUstream_st stream, PointerPointer<?> arguments) {
    int x = grid.x();
    int y = grid.y();
    int z = grid.z();
    int threads = grid.threads();
    int shared = grid.sharedBytes();
    if (grid.cooperative()) {
      check(
          "cuLaunchCooperativeKernel",
          cudart.cuLaunchCooperativeKernel(
              function, x, y, z, threads, 1, 1, shared, stream, arguments));
    } else {
      check(
          "cuLaunchKernel",
          cudart.cuLaunchKernel(function, x, y, z, threads, 1, 1, shared, stream, arguments, null));
    }
  }

  private static int attribute(int device, int attribute) {
    int[] value = new int[1];
    check("cuDeviceGetAttribute", cudart.cuDeviceGetAttribute(value, attribute, device));
    return value[0];
  }

  private static void check(String call, int status) {
    if (status != cudart.CUDA_SUCCESS) {
      throw new CudaException(call + " gave " + describe(status));
    }
  }

  /** After a kernel's fault every call repeats it, which must not stop the rest being freed. */
  private static void checkCleanUp(String call, int status) {
    if (status < cudart.CUDA_ERROR_ILLEGAL_ADDRESS || status > cudart.CUDA_ERROR_LAUNCH_FAILED) {
      check(call, status);
    }
  }

  private static String describe(int status) {
    BytePointer name = new BytePointer();
    BytePointer text = new BytePointer();
    if (cudart.cuGetErrorName(status, name) != cudart.CUDA_SUCCESS
        || cudart.cuGetErrorString(status, text) != cudart.CUDA_SUCCESS) {
      return "error " + status;
    }
    return name.getString(UTF_8) + " (" + text.getString(UTF_8) + ")";
  }

  /** Two {@code size_t} that the driver writes. */
  private static final class SizePair {
    private final ByteBuffer buffer = nativeBuffer(2 * Long.BYTES);

    SizeTPointer pointer(int index) {
      return new SizeTPointer(new Pointer(buffer)).position(index);
    }

    long value(int index) {
      return buffer.getLong(index * Long.BYTES);
    }
  }
}

package org.nestner.cuda.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.nestner.cuda.internal.DriverLibrary.address;
import static org.nestner.cuda.internal.DriverLibrary.ask;
import static org.nestner.cuda.internal.DriverLibrary.attempt;
import static org.nestner.cuda.internal.DriverLibrary.buffer;
import static org.nestner.cuda.internal.DriverLibrary.call;
import static org.nestner.cuda.internal.DriverLibrary.check;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.LongUnaryOperator;

/**
 * Every call into the CUDA driver, with its result checked. Handles are numbers. Each function must
 * be in the driver double, and either in CUDA 12.2 or asked for first.
 */
final class Driver {
  private static final int LONGEST_NAME = 256;

  // From cuda.h.
  private static final int INVALID_VALUE = 1;
  private static final int NO_DEVICE = 100;
  private static final int FIRST_FAULT = 700;
  private static final int LAST_FAULT = 719;
  private static final int MULTIPROCESSOR_COUNT = 16;
  private static final int CAPABILITY_MAJOR = 75;
  private static final int CAPABILITY_MINOR = 76;
  private static final int NON_BLOCKING = 1;
  private static final int CAPTURE_RELAXED = 2;

  private Driver() {}

  /** 1000 times the major CUDA version that the driver supports, plus 10 times the minor. */
  static int version() {
    return (int) ask("cuDriverGetVersion");
  }

  static OptionalInt firstDevice() {
    int status = attempt("cuInit", 0);
    if (status == NO_DEVICE) {
      return OptionalInt.empty();
    }
    check("cuInit", status);
    return OptionalInt.of((int) ask("cuDeviceGet", 0));
  }

  static String name(int device) {
    ByteBuffer name = buffer(LONGEST_NAME);
    call("cuDeviceGetName", address(name), LONGEST_NAME, device);
    return UTF_8.decode(name).toString().trim();
  }

  /** The compute capability, as in 90 for sm_90. */
  static int capability(int device) {
    return 10 * attribute(device, CAPABILITY_MAJOR) + attribute(device, CAPABILITY_MINOR);
  }

  static int multiprocessors(int device) {
    return attribute(device, MULTIPROCESSOR_COUNT);
  }

  static long retainContext(int device) {
    return ask("cuDevicePrimaryCtxRetain", device);
  }

  static void releaseContext(int device) {
    cleanUp("cuDevicePrimaryCtxRelease_v2", device);
  }

  static void setContext(long context) {
    cleanUp("cuCtxSetCurrent", context);
  }

  static long loadModule(byte[] image) {
    return withCopyOf(image, copy -> ask("cuModuleLoadData", copy));
  }

  static void unloadModule(long module) {
    cleanUp("cuModuleUnload", module);
  }

  static long function(long module, String name) {
    return withCopyOf(name.getBytes(UTF_8), copy -> ask("cuModuleGetFunction", module, copy));
  }

  /** Empty before CUDA 12.4. */
  static Optional<List<Integer>> parameterSizes(long function) {
    String query = "cuFuncGetParamInfo";
    if (!DriverLibrary.has(query)) {
      return Optional.empty();
    }
    List<Integer> sizes = new ArrayList<>();
    ByteBuffer offsetAndSize = buffer(2 * Long.BYTES);
    long pair = address(offsetAndSize);
    while (true) {
      int status = attempt(query, function, sizes.size(), pair, pair + Long.BYTES);
      if (status == INVALID_VALUE) {
        return Optional.of(sizes);
      }
      check(query, status);
      sizes.add((int) offsetAndSize.getLong(Long.BYTES));
    }
  }

  static long freeBytes() {
    return withCopyOf(new byte[0], total -> ask("cuMemGetInfo_v2", total));
  }

  static long allocate(long bytes) {
    return ask("cuMemAlloc_v2", bytes);
  }

  static void free(long address) {
    cleanUp("cuMemFree_v2", address);
  }

  static ByteBuffer allocatePinned(int bytes) {
    return DriverLibrary.at(ask("cuMemHostAlloc", bytes, 0))
        .capacity(bytes)
        .asByteBuffer()
        .order(ByteOrder.nativeOrder());
  }

  static void freePinned(ByteBuffer pinned) {
    cleanUp("cuMemFreeHost", address(pinned));
  }

  /** A stream that does not wait for the default one, which other libraries may be using. */
  static long createStream() {
    return ask("cuStreamCreate", NON_BLOCKING);
  }

  static void await(long stream) {
    call("cuStreamSynchronize", stream);
  }

  /** Waits for work whose results nobody wants any more, and destroys the stream. */
  static void destroyStream(long stream) {
    cleanUp("cuStreamSynchronize", stream);
    cleanUp("cuStreamDestroy_v2", stream);
  }

  static void copyToDevice(long to, long from, int bytes, long stream) {
    call("cuMemcpyHtoDAsync_v2", to, from, bytes, stream);
  }

  static void copyToHost(long to, long from, int bytes, long stream) {
    call("cuMemcpyDtoHAsync_v2", to, from, bytes, stream);
  }

  /** {@code arguments} is the address of a pointer to each. */
  static void launch(long function, Grid grid, long stream, long arguments) {
    call(
        grid.cooperative() ? "cuLaunchCooperativeKernel" : "cuLaunchKernel",
        function,
        grid.x(),
        grid.y(),
        grid.z(),
        grid.threads(),
        1,
        1,
        grid.sharedBytes(),
        stream,
        arguments);
  }

  /** Makes a graph of what {@code work} gives to the stream, and runs none of it. */
  static long capture(long stream, Runnable work) {
    call("cuStreamBeginCapture_v2", stream, CAPTURE_RELAXED);
    ByteBuffer graph = buffer(Long.BYTES);
    try {
      int status;
      try {
        work.run();
      } finally {
        status = attempt("cuStreamEndCapture", stream, address(graph));
      }
      check("cuStreamEndCapture", status);
      return ask("cuGraphInstantiateWithFlags", graph.getLong(0), 0);
    } finally {
      if (graph.getLong(0) != 0) {
        cleanUp("cuGraphDestroy", graph.getLong(0));
      }
    }
  }

  static void launchGraph(long graph, long stream) {
    call("cuGraphLaunch", graph, stream);
  }

  static void destroyGraph(long graph) {
    cleanUp("cuGraphExecDestroy", graph);
  }

  private static int attribute(int device, int attribute) {
    return (int) ask("cuDeviceGetAttribute", attribute, device);
  }

  /** The copy ends in a word of zeros, since the driver reads text up to a zero. */
  private static long withCopyOf(byte[] bytes, LongUnaryOperator use) {
    ByteBuffer copy = buffer(bytes.length + Long.BYTES).put(0, bytes);
    try {
      return use.applyAsLong(address(copy));
    } finally {
      Reference.reachabilityFence(copy);
    }
  }

  /** After a kernel's fault every call repeats it, which must not stop the rest being freed. */
  private static void cleanUp(String function, long handle) {
    int status = attempt(function, handle);
    if (status < FIRST_FAULT || status > LAST_FAULT) {
      check(function, status);
    }
  }
}

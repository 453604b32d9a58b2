package org.nestner.cuda.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.Pointer;

/** Calls the driver's functions by name. One that it lacks is an exception. */
final class DriverLibrary {
  static final int SUCCESS = 0;

  private static final Map<String, Long> FOUND = new ConcurrentHashMap<>();

  static {
    Loader.load(DriverCalls.class);
  }

  private DriverLibrary() {}

  static boolean has(String function) {
    return DriverCalls.find(function) != 0;
  }

  /** Returns the driver's status. */
  static int attempt(String function, long... arguments) {
    long address = FOUND.computeIfAbsent(function, DriverCalls::find);
    if (address == 0) {
      throw new CudaException("the NVIDIA driver does not load, or has no function " + function);
    }
    return DriverCalls.call(address, Arrays.copyOf(arguments, DriverCalls.MOST_ARGUMENTS));
  }

  static void call(String function, long... arguments) {
    check(function, attempt(function, arguments));
  }

  /** Calls a function whose first argument is where it puts its result, and returns that. */
  static long ask(String function, long... arguments) {
    ByteBuffer result = buffer(Long.BYTES);
    call(
        function,
        LongStream.concat(LongStream.of(address(result)), LongStream.of(arguments)).toArray());
    return result.getLong(0);
  }

  static void check(String function, int status) {
    if (status != SUCCESS) {
      throw new CudaException(meaning(status) + function + " gave " + describe(status));
    }
  }

  /** JavaCPP's own allocations fail once the process outgrows the Java heap a few times. */
  static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
  }

  static long address(ByteBuffer direct) {
    return new Pointer(direct).address();
  }

  /** A view of memory that the driver owns. */
  static BytePointer at(long where) {
    return new BytePointer() {
      {
        address = where;
      }
    };
  }

  /** In plain words, the failures that a user can mend. */
  private static String meaning(int status) {
    return switch (status) {
      case 2 -> "the GPU's memory is full: ";
      case 35, 222, 803, 804 ->
          "the NVIDIA driver is too old, or does not match its kernel module: ";
      case 46 -> "the GPU is reserved by another process: ";
      case 209, 221, 223 -> "this build has no code that the GPU can run: ";
      default -> "";
    };
  }

  private static String describe(int status) {
    ByteBuffer text = buffer(Long.BYTES);
    List<String> parts = new ArrayList<>();
    for (String function : List.of("cuGetErrorName", "cuGetErrorString")) {
      if (attempt(function, status, address(text)) != SUCCESS) {
        return "error " + status;
      }
      parts.add(at(text.getLong(0)).getString(UTF_8));
    }
    return parts.get(0) + " (" + parts.get(1) + ")";
  }
}

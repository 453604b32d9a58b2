package org.nestner.cuda.internal;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.nestner.BackendUnavailableException;

/** One GPU's primary context, with the kernels loaded. */
final class Gpu implements AutoCloseable {
  private static final int OLDEST_DRIVER = 12020;

  private final int device;
  private final String name;
  private final int capability;
  private final int multiprocessors;
  private final long context;
  private final Map<Kernel, Long> functions = new EnumMap<>(Kernel.class);
  private @Nullable Long module;

  private Gpu(int device) {
    this.device = device;
    name = Driver.name(device);
    capability = Driver.capability(device);
    multiprocessors = Driver.multiprocessors(device);
    if (capability < Kernel.OLDEST_CAPABILITY) {
      throw new BackendUnavailableException(
          "the GPU (%s) is older than sm_%s".formatted(description(), Kernel.OLDEST_CAPABILITY));
    }
    context = Driver.retainContext(device);
  }

  static Gpu open(byte[] kernels) {
    int version = Driver.version();
    if (version < OLDEST_DRIVER) {
      throw new BackendUnavailableException(
          "the NVIDIA driver supports CUDA %s.%s, and 12.2 (driver 535) or later is needed"
              .formatted(version / 1000, version % 1000 / 10));
    }
    Gpu gpu =
        new Gpu(
            Driver.firstDevice()
                .orElseThrow(
                    () -> new BackendUnavailableException("the NVIDIA driver finds no GPU")));
    try {
      gpu.load(kernels);
      return gpu;
    } catch (RuntimeException e) {
      gpu.close();
      throw e;
    }
  }

  String description() {
    return name + ", sm_" + capability;
  }

  int multiprocessors() {
    return multiprocessors;
  }

  boolean has(Kernel kernel) {
    return functions.containsKey(kernel);
  }

  long function(Kernel kernel) {
    return Objects.requireNonNull(functions.get(kernel));
  }

  long function(String entryPoint) {
    return Driver.function(Objects.requireNonNull(module), entryPoint);
  }

  /** Must come before other driver calls, because the context belongs to the calling thread. */
  void enter() {
    Driver.setContext(context);
  }

  @Override
  public void close() {
    try {
      if (module != null) {
        enter();
        Driver.unloadModule(module);
      }
    } finally {
      Driver.releaseContext(device);
    }
  }

  private void load(byte[] kernels) {
    enter();
    module = Driver.loadModule(kernels);
    for (Kernel kernel : Kernel.values()) {
      if (kernel.existsOn(capability)) {
        long function = function(kernel.entryPoint());
        if (!Driver.parameterSizes(function).map(kernel.parameterSizes()::equals).orElse(true)) {
          throw new BackendUnavailableException(
              "the kernel " + kernel.entryPoint() + " is from another version of nestner");
        }
        functions.put(kernel, function);
      }
    }
  }
}

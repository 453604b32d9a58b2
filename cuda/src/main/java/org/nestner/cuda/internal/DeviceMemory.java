package org.nestner.cuda.internal;

import java.util.OptionalLong;
import org.nestner.internal.backend.Allocator;

/** The device memory of one model, weights and workspaces together, under a ceiling. */
final class DeviceMemory implements Allocator {
  private final Gpu gpu;
  private final long ceiling;
  private long used;

  DeviceMemory(Gpu gpu, OptionalLong askedCeiling) {
    this.gpu = gpu;
    gpu.enter();
    long free = Driver.freeBytes();
    ceiling = Math.min(free, askedCeiling.orElse(free / 4 * 3));
  }

  long ceiling() {
    return ceiling;
  }

  /** Throws unless this many bytes in all are under the ceiling. */
  void requireRoomFor(long bytes) {
    if (bytes > ceiling) {
      throw new CudaException(
          "too little GPU memory: at least %s MiB are needed, and %s MiB may be used (see %s)"
              .formatted(((bytes - 1) >> 20) + 1, ceiling >> 20, Settings.MEMORY_VARIABLE));
    }
  }

  @Override
  public synchronized long allocate(long bytes) {
    requireRoomFor(used + bytes);
    gpu.enter();
    long address = Driver.allocate(bytes);
    used += bytes;
    return address;
  }

  @Override
  public synchronized void free(long address, long bytes) {
    used -= bytes;
    gpu.enter();
    Driver.free(address);
  }
}

package org.nestner.internal.simd;

import org.nestner.internal.backend.Allocator;

/** The process's own memory. */
enum NativeHeap implements Allocator {
  INSTANCE;

  @Override
  public long allocate(long bytes) {
    long address = Native.allocate(Math.max(1, bytes));
    if (address == 0) {
      throw new OutOfMemoryError("Cannot allocate " + bytes + " bytes of native memory");
    }
    return address;
  }

  @Override
  public void free(long address, long bytes) {
    Native.release(address, bytes);
  }
}

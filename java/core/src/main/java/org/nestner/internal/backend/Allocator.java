package org.nestner.internal.backend;

/** A source of memory outside the Java heap. */
public interface Allocator {
  /** Returns the address of uninitialised memory, or throws. */
  long allocate(long bytes);

  /** Takes back a block, with the size that it was asked for with. */
  void free(long address, long bytes);
}

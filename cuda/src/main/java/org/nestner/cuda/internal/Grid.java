package org.nestner.cuda.internal;

/**
 * The shape of a launch: {@code x} by {@code y} by {@code z} blocks of {@code threads}.
 *
 * @param sharedBytes the dynamic shared memory of a block
 * @param cooperative whether all blocks must run at once, because they wait for each other
 */
record Grid(int x, int y, int z, int threads, int sharedBytes, boolean cooperative) {
  /** How many parts of {@code size} cover {@code count}, which is positive. */
  static int cover(int count, int size) {
    return (count - 1) / size + 1;
  }
}

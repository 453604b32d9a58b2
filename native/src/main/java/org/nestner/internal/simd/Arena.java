package org.nestner.internal.simd;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.backend.Allocator;
import org.nestner.internal.backend.Matrix;

/** Hands out blocks of native memory and knows which are still out, so that none can leak. */
final class Arena {
  private final Allocator allocator;
  private final List<Block> open = new ArrayList<>();

  Arena(Allocator allocator) {
    this.allocator = allocator;
  }

  /** An uninitialised block. */
  Block block(long bytes) {
    Block block = new Block(allocator.allocate(bytes), bytes);
    open.add(block);
    return block;
  }

  /** One uninitialised block for some threads, whose shares have no cache line in common. */
  Shares shares(int parts, long bytesEach) {
    long stride = (bytesEach + 63) & -64L;
    return new Shares(block((parts - 1) * stride + bytesEach), stride);
  }

  Block copyOf(int[] values) {
    Block block = block((long) Integer.BYTES * values.length);
    Native.write(block.address, values, values.length);
    return block;
  }

  NativeTensor tensor(int rows, int width) {
    NativeTensor tensor = new NativeTensor(rows, width, block((long) Float.BYTES * rows * width));
    tensor.block.tensor = tensor;
    return tensor;
  }

  NativeTensor copyOf(Matrix matrix) {
    NativeTensor tensor = tensor(matrix.rows(), matrix.columns());
    Native.write(tensor.block.address, matrix.values(), matrix.values().length);
    return tensor;
  }

  /** Frees every block, and closes their tensors so that a late use throws. */
  void freeAll() {
    while (!open.isEmpty()) {
      Block block = open.get(open.size() - 1);
      if (block.tensor != null) {
        block.tensor.close();
      }
      block.close();
    }
  }

  /** Native memory that goes back to its arena when closed. */
  final class Block implements AutoCloseable {
    final long address;
    private final long bytes;
    private @Nullable NativeTensor tensor;

    private Block(long address, long bytes) {
      this.address = address;
      this.bytes = bytes;
    }

    @Override
    public void close() {
      int index = open.lastIndexOf(this);
      if (index >= 0) {
        open.remove(index);
        allocator.free(address, bytes);
      }
    }
  }

  /** Scratch memory with a share for each part of a kernel. */
  record Shares(Block block, long stride) implements AutoCloseable {
    long of(int part) {
      return block.address + part * stride;
    }

    @Override
    public void close() {
      block.close();
    }
  }
}

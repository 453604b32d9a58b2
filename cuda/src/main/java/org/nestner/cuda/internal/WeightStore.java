package org.nestner.cuda.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjLongConsumer;

/** Owns a device's weights, each uploaded once and complete before it is handed out. */
final class WeightStore implements AutoCloseable {
  private record Block(long address, long bytes) {}

  private final DeviceMemory memory;
  private final DeviceQueue queue;
  private final List<Block> blocks = new ArrayList<>();
  private long bytes;
  private int widestRow = 1;

  WeightStore(DeviceMemory memory, DeviceQueue queue) {
    this.memory = memory;
    this.queue = queue;
  }

  long add(float[] values) {
    return add((long) Float.BYTES * values.length, (into, address) -> into.upload(address, values));
  }

  long add(int[] values) {
    return add(
        (long) Integer.BYTES * values.length, (into, address) -> into.upload(address, values));
  }

  /** Allocates a block, lets {@code fill} queue its uploads, and returns its address. */
  long add(long size, ObjLongConsumer<DeviceQueue> fill) {
    try {
      memory.requireRoomFor(bytes + size + BatchPlan.leastBytes(widestRow));
      long address = memory.allocate(size);
      blocks.add(new Block(address, size));
      bytes += size;
      fill.accept(queue, address);
      queue.await();
      return address;
    } catch (CudaException e) {
      throw e.asUnavailable();
    }
  }

  /** Notes, before its weights are added, that a layer works on rows of this many floats. */
  void expectRowsOf(int width) {
    widestRow = Math.max(widestRow, width);
  }

  BatchPlan plan() {
    return BatchPlan.of(memory.ceiling() - bytes, widestRow);
  }

  @Override
  public void close() {
    queue.close();
    blocks.forEach(block -> memory.free(block.address(), block.bytes()));
  }
}

package org.nestner.cuda.internal;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.backend.Allocator;
import org.nestner.internal.backend.BlockPool;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;

/**
 * The tensors of one workspace. A closed tensor's memory is reused at once, which is safe because
 * whatever writes it next is queued behind its last reader.
 */
final class DeviceArena implements AutoCloseable {
  private final DeviceQueue queue;
  private final BlockPool pool;
  private final Allocator allocator;
  private final Set<DeviceTensor> open = new HashSet<>();
  private @Nullable Sequences spansOf;
  private @Nullable DeviceTensor spans;

  /** Spare blocks are given back rather than let the arena grow past {@code keptBytes}. */
  DeviceArena(DeviceQueue queue, Allocator memory, long keptBytes, boolean recycles) {
    this.queue = queue;
    Allocator share = new Share(memory, keptBytes);
    pool = new BlockPool(share);
    allocator = recycles ? pool : share;
  }

  /** Allocates, and leaves the values unset. */
  DeviceTensor tensor(int rows, int width) {
    long address = allocator.allocate(DeviceTensor.bytes(rows, width));
    DeviceTensor tensor = new DeviceTensor(rows, width, address, this::takeBack);
    open.add(tensor);
    return tensor;
  }

  DeviceTensor copyOf(int[] words) {
    DeviceTensor tensor = tensor(1, words.length);
    queue.upload(tensor.address, words);
    return tensor;
  }

  /** The address of each sequence's start and length, longest first. A pass uploads them once. */
  long spans(Sequences sequences) {
    if (spans == null || !sequences.equals(spansOf)) {
      if (spans != null) {
        spans.close();
        spans = null;
      }
      int[] words = new int[2 * sequences.count()];
      int at = 0;
      for (int sequence : sequences.longestFirst()) {
        words[at++] = sequences.start(sequence);
        words[at++] = sequences.length(sequence);
      }
      spans = copyOf(words);
      spansOf = sequences;
    }
    return spans.address;
  }

  void closeTensors() {
    spans = null;
    List.copyOf(open).forEach(Tensor::close);
    // Equal work then gets equal addresses, which lets it be replayed.
    pool.sort();
  }

  @Override
  public void close() {
    closeTensors();
    pool.close();
  }

  private void takeBack(DeviceTensor tensor) {
    open.remove(tensor);
    allocator.free(tensor.address, DeviceTensor.bytes(tensor.rows(), tensor.width()));
  }

  private final class Share implements Allocator {
    private final Allocator memory;
    private final long keptBytes;
    private long held;

    Share(Allocator memory, long keptBytes) {
      this.memory = memory;
      this.keptBytes = keptBytes;
    }

    @Override
    public long allocate(long bytes) {
      if (held + bytes > keptBytes) {
        pool.close();
      }
      long address = memory.allocate(bytes);
      held += bytes;
      return address;
    }

    @Override
    public void free(long address, long bytes) {
      try {
        queue.finish();
      } finally {
        held -= bytes;
        memory.free(address, bytes);
      }
    }
  }
}

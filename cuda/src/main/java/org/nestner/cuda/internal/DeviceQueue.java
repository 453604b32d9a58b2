package org.nestner.cuda.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import org.bytedeco.cuda.cudart.CUfunc_st;
import org.bytedeco.cuda.cudart.CUstream_st;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;

/**
 * A stream with its pinned staging memory. Only downloads and {@link #await} wait, unless the
 * uploads since the last wait have filled the staging memory. One thread uses it at a time.
 */
final class DeviceQueue implements AutoCloseable {
  private static final int WORD = Integer.BYTES;
  private static final int STAGING_WORDS = 1 << 19;
  private static final int MOST_ARGUMENTS = 16;

  /** Moves {@code count} words between the staging memory and an array. */
  private interface Transfer {
    void move(int stagingIndex, int arrayIndex, int count);
  }

  private final Gpu gpu;
  private final CUstream_st stream;
  private final BytePointer staging;
  private final IntBuffer stagedInts;
  private final FloatBuffer stagedFloats;
  // A launch takes a pointer to each argument: the values come first here, then those pointers.
  private final ByteBuffer arguments = Driver.nativeBuffer(2 * MOST_ARGUMENTS * Long.BYTES);
  private final PointerPointer<?> argumentPointers;
  private int stagedWords;
  private boolean busy;

  DeviceQueue(Gpu gpu) {
    this.gpu = gpu;
    long values = new Pointer(arguments).address();
    for (int i = 0; i < MOST_ARGUMENTS; i++) {
      arguments.putLong((MOST_ARGUMENTS + i) * Long.BYTES, values + (long) i * Long.BYTES);
    }
    argumentPointers = new PointerPointer<>(new Pointer(arguments)).position(MOST_ARGUMENTS);
    gpu.enter();
    staging = Driver.allocatePinned(STAGING_WORDS * WORD);
    ByteBuffer bytes = staging.asByteBuffer().order(ByteOrder.nativeOrder());
    stagedInts = bytes.asIntBuffer();
    stagedFloats = bytes.asFloatBuffer();
    try {
      stream = Driver.createStream();
    } catch (CudaException e) {
      Driver.freePinned(staging);
      throw e;
    }
  }

  /** Queues a kernel. A float is passed as its bits. */
  void launch(Kernel kernel, Grid grid, long... values) {
    if (values.length != kernel.parameterCount()) {
      throw new IllegalArgumentException(kernel + " got " + values.length + " arguments");
    }
    launch(gpu.function(kernel), grid, values);
  }

  void launch(CUfunc_st function, Grid grid, long... values) {
    for (int i = 0; i < values.length; i++) {
      // Little-endian, so a 32-bit parameter finds its value at the same address.
      arguments.putLong(i * Long.BYTES, values[i]);
    }
    begin();
    Driver.launch(function, grid, stream, argumentPointers);
  }

  void upload(long to, int[] values) {
    upload(to, values.length, (at, from, count) -> stagedInts.put(at, values, from, count));
  }

  void upload(long to, float[] values) {
    upload(to, values.length, (at, from, count) -> stagedFloats.put(at, values, from, count));
  }

  private void upload(long to, int words, Transfer stage) {
    for (int done = 0, count; done < words; done += count) {
      count = Math.min(words - done, STAGING_WORDS);
      int at = reserve(count);
      stage.move(at, done, count);
      Driver.copyToDevice(to + (long) done * WORD, stagingAt(at), count * WORD, stream);
    }
  }

  void download(long from, int[] values) {
    download(from, values.length, (at, to, count) -> stagedInts.get(at, values, to, count));
  }

  void download(long from, float[] values) {
    download(from, values.length, (at, to, count) -> stagedFloats.get(at, values, to, count));
  }

  private void download(long from, int words, Transfer collect) {
    for (int done = 0, count; done < words; done += count) {
      count = Math.min(words - done, STAGING_WORDS);
      int at = reserve(count);
      Driver.copyToHost(stagingAt(at), from + (long) done * WORD, count * WORD, stream);
      await();
      collect.move(at, done, count);
    }
  }

  /** Waits for all queued work. Free if there is none. */
  void await() {
    if (busy) {
      busy = false;
      stagedWords = 0;
      gpu.enter();
      Driver.await(stream);
    }
  }

  @Override
  public void close() {
    busy = false;
    gpu.enter();
    try {
      Driver.destroyStream(stream);
    } finally {
      Driver.freePinned(staging);
    }
  }

  private int reserve(int words) {
    if (stagedWords + words > STAGING_WORDS) {
      await();
    }
    begin();
    stagedWords += words;
    return stagedWords - words;
  }

  private void begin() {
    gpu.enter();
    busy = true;
  }

  private BytePointer stagingAt(int word) {
    return staging.position((long) word * WORD);
  }
}

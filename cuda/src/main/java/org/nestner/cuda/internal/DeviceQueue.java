package org.nestner.cuda.internal;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A stream with its pinned staging memory. Only downloads and {@link #await} wait, unless the
 * uploads since the last wait have filled the staging memory. One thread uses it at a time.
 */
final class DeviceQueue implements AutoCloseable {
  private static final int WORD = Integer.BYTES;
  private static final int STAGING_WORDS = 1 << 19;
  private static final int MOST_PENDING = 512;

  /** Moves {@code count} words between the staging memory and an array. */
  private interface Transfer {
    void move(int stagingIndex, int arrayIndex, int count);
  }

  private final Gpu gpu;
  private final boolean replays;
  private final CommandStream stream;
  private final ByteBuffer staging;
  private final long stagingAddress;
  private final IntBuffer stagedInts;
  private final FloatBuffer stagedFloats;
  private List<Command> pending = new ArrayList<>();
  private int stagedWords;
  private boolean busy;

  /** With {@code replays}, commands are held back until a wait, so that they can become a graph. */
  DeviceQueue(Gpu gpu, boolean replays) {
    this.gpu = gpu;
    this.replays = replays;
    gpu.enter();
    staging = Driver.allocatePinned(STAGING_WORDS * WORD);
    stagingAddress = DriverLibrary.address(staging);
    stagedInts = staging.asIntBuffer();
    stagedFloats = staging.asFloatBuffer();
    try {
      stream = new CommandStream();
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

  void launch(long function, Grid grid, long... values) {
    add(new Command.Launch(function, grid, Arrays.stream(values).boxed().toList()));
    if (pending.size() >= MOST_PENDING) {
      await();
    }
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
      add(new Command.Upload(to + (long) done * WORD, stagingAt(at), count * WORD));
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
      add(new Command.Download(stagingAt(at), from + (long) done * WORD, count * WORD));
      await();
      collect.move(at, done, count);
    }
  }

  /** Waits for all queued work. Free if there is none. */
  void await() {
    if (busy) {
      busy = false;
      stagedWords = 0;
      try {
        submit();
      } finally {
        stream.await();
      }
    }
  }

  /** Must come before memory that this queue has used is freed. */
  void finish() {
    await();
    gpu.enter();
    stream.forgetGraphs();
  }

  @Override
  public void close() {
    busy = false;
    gpu.enter();
    try {
      stream.close();
    } finally {
      Driver.freePinned(staging);
    }
  }

  private int reserve(int words) {
    if (stagedWords + words > STAGING_WORDS) {
      await();
    }
    stagedWords += words;
    return stagedWords - words;
  }

  private void add(Command command) {
    busy = true;
    pending.add(command);
    if (!replays) {
      submit();
    }
  }

  private void submit() {
    List<Command> commands = pending;
    pending = new ArrayList<>();
    gpu.enter();
    stream.submit(commands);
  }

  private long stagingAt(int word) {
    return stagingAddress + (long) word * WORD;
  }
}

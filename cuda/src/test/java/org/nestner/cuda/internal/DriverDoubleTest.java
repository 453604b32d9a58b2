package org.nestner.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The other tests mean something only if the double catches mistakes. */
@OnTheDouble
class DriverDoubleTest {
  private static final int VALUES = 64;
  private static final int BYTES = VALUES * Float.BYTES;
  private static final Grid TWO_BLOCKS = new Grid(2, 1, 1, VALUES, 0, false);

  private Gpu gpu;
  private DeviceQueue queue;
  private long values;

  @BeforeEach
  void uploadValues() {
    gpu = DriverDouble.openGpu();
    queue = new DeviceQueue(gpu, false);
    values = Driver.allocate(BYTES);
    queue.upload(values, new float[VALUES]);
    queue.await();
  }

  @AfterEach
  void close() {
    queue.close();
    gpu.close();
  }

  @ParameterizedTest
  @CsvSource({
    "write_past_the_end, an out-of-bounds write",
    "read_before_the_barrier, a race in shared memory",
    "overwrite_before_the_barrier, a race in shared memory",
    "share_between_blocks, a race in device memory",
    "skip_the_barrier, a barrier that others never reach",
    "read_unwritten, a read of unwritten memory",
    "load_misaligned, a misaligned access"
  })
  void kernelPassesUntilItMakesItsMistake(String kernel, String report) {
    queue.launch(gpu.function(kernel), TWO_BLOCKS, values, 0);
    queue.await();

    queue.launch(gpu.function(kernel), TWO_BLOCKS, values, 1);
    assertThatThrownBy(queue::await)
        .isInstanceOf(CudaException.class)
        .hasMessageContainingAll(report, kernel);
  }

  @Test
  void readingAnotherStreamsResultNeedsAWait() {
    try (DeviceQueue other = new DeviceQueue(gpu, false)) {
      float[] found = new float[VALUES];
      writeOnes();
      queue.await();
      other.download(values, found);
      assertThat(found).containsOnly(1);

      writeOnes();
      other.download(values, found);
      assertThatThrownBy(queue::await).hasMessageContaining("a missing stream wait");
    }
  }

  @Test
  void reusingStagingMemoryNeedsAWait() {
    long stream = Driver.createStream();
    ByteBuffer staging = Driver.allocatePinned(BYTES);
    Driver.copyToDevice(values, DriverLibrary.address(staging), BYTES, stream);
    staging.put((byte) 1);
    assertThatThrownBy(() -> Driver.await(stream)).hasMessageContaining("a missing stream wait");
  }

  @Test
  void downloadIsNotANumberUntilTheWait() {
    long stream = Driver.createStream();
    ByteBuffer staging = Driver.allocatePinned(BYTES);
    Driver.copyToHost(DriverLibrary.address(staging), values, BYTES, stream);
    assertThat(staging.getFloat(0)).isNaN();
    Driver.await(stream);
    assertThat(staging.getFloat(0)).isZero();
  }

  @Test
  void freeingMemoryOfQueuedWorkIsCaught() {
    writeOnes();
    Driver.free(values);
    assertThatThrownBy(queue::await).hasMessageContaining("an out-of-bounds write");
  }

  @Test
  void threadWithoutTheContextIsRefused() {
    CompletableFuture<Long> elsewhere =
        CompletableFuture.supplyAsync(Driver::freeBytes, task -> new Thread(task).start());
    assertThatThrownBy(elsewhere::join).hasMessageContaining("CUDA_ERROR_INVALID_CONTEXT");
  }

  @Test
  void faultRuinsTheContextUntilItIsReleased() {
    queue.launch(gpu.function("write_past_the_end"), TWO_BLOCKS, values, 1);
    assertThatThrownBy(queue::await).hasMessageContaining("CUDA_ERROR_ILLEGAL_ADDRESS");
    assertThatThrownBy(() -> Driver.allocate(BYTES))
        .hasMessageContaining("CUDA_ERROR_ILLEGAL_ADDRESS");

    close();
    uploadValues();
    assertThat(Driver.allocate(BYTES)).isNotZero();
  }

  private void writeOnes() {
    queue.launch(gpu.function("share_between_blocks"), TWO_BLOCKS, values, 0);
  }
}

package org.nestner.internal.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.nestner.Precision;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.BlockPool;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.backend.Workspace;
import org.nestner.testing.NeedsSimd;
import org.nestner.testing.Trial;

@ExtendWith(NeedsSimd.class)
class SimdMemoryTest {
  private final GuardedHeap heap = new GuardedHeap();
  private final Workers workers = new Workers(1);
  private final Matrix input = Trial.uniform(new SplittableRandom(1), 9, 40, 1);

  private Device open() {
    return new SimdDevice(Level.chosen(), workers, heap, BlockPool::new);
  }

  @Test
  void steadyStateAllocatesNothingAndClosingFreesEverything() {
    try (Device device = open();
        Workspace workspace = device.newWorkspace()) {
      Dense dense = device.dense(input, new float[9], Precision.INT8);
      workspace.linear(workspace.upload(input), dense, Activation.NONE);
      workspace.reset();
      int warm = heap.allocations();

      workspace.linear(workspace.upload(input), dense, Activation.NONE);

      assertThat(heap.allocations()).isEqualTo(warm);
    }
    assertThat(heap.liveBlocks()).isZero();
  }

  @Test
  void tensorCannotBeUsedAfterAReset() {
    try (Device device = open();
        Workspace workspace = device.newWorkspace()) {
      Tensor tensor = workspace.upload(input);
      workspace.reset();

      assertThatThrownBy(() -> workspace.download(tensor))
          .isInstanceOf(IllegalStateException.class);
    }
  }

  @Test
  void guardZonesCatchAWritePastTheEnd() {
    NativeLibrary.require();
    long address = heap.allocate(16);
    Native.write(address, new int[5], 5);

    assertThatThrownBy(() -> heap.free(address, 16)).hasMessageContaining("guard zone");
  }
}

package org.nestner.internal.simd;

import java.util.List;
import org.nestner.Backend;
import org.nestner.Precision;
import org.nestner.internal.backend.BackendProvider;
import org.nestner.internal.backend.BlockPool;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Workers;

/** Opens the native CPU backend at the best instruction level. */
public final class SimdProvider implements BackendProvider {
  @Override
  public Backend backend() {
    return Backend.SIMD;
  }

  @Override
  public List<Precision> precisions() {
    return List.of(Precision.FP32, Precision.FP16, Precision.INT8);
  }

  @Override
  public Device open(Workers workers) {
    return new SimdDevice(Level.chosen(), workers, NativeHeap.INSTANCE, BlockPool::new);
  }
}

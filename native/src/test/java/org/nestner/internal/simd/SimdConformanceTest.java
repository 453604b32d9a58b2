package org.nestner.internal.simd;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.ExtendWith;
import org.nestner.Precision;
import org.nestner.internal.Names;
import org.nestner.testing.BackendConformance;
import org.nestner.testing.NeedsSimd;

@ExtendWith(NeedsSimd.class)
class SimdConformanceTest extends BackendConformance {
  @Override
  protected List<Target> targets() {
    List<Target> targets = new ArrayList<>();
    for (Level level : Level.supported()) {
      for (Precision precision : new SimdProvider().precisions()) {
        targets.add(
            new Target(
                "simd/" + Names.of(level),
                precision,
                workers -> new SimdDevice(level, workers, new GuardedHeap(), heap -> heap)));
      }
    }
    return targets;
  }
}

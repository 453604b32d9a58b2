package org.nestner.internal.ejml;

import java.util.List;
import org.nestner.Precision;
import org.nestner.testing.BackendConformance;

class EjmlConformanceTest extends BackendConformance {
  @Override
  protected List<Target> targets() {
    return List.of(new Target("ejml", Precision.FP32, new EjmlProvider()::open));
  }
}

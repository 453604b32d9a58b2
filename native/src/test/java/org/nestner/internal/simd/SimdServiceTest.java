package org.nestner.internal.simd;

import org.junit.jupiter.api.extension.ExtendWith;
import org.nestner.Backend;
import org.nestner.testing.NeedsSimd;
import org.nestner.testing.ServiceConformance;

@ExtendWith(NeedsSimd.class)
class SimdServiceTest extends ServiceConformance {
  @Override
  protected Backend backend() {
    return Backend.SIMD;
  }
}

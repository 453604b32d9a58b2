package org.nestner.cuda.internal;

import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.nestner.Backend;
import org.nestner.testing.ServiceConformance;

@EnabledIfSystemProperty(
    named = "nestner.long",
    matches = "true",
    disabledReason = "takes minutes on the double; add -Dnestner.long=true")
class CudaServiceTest extends ServiceConformance {
  @Override
  protected Backend backend() {
    return Backend.CUDA;
  }
}

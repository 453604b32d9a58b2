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

  /** One model for each way of using streams. The families differ only in their kernels. */
  @Override
  protected boolean covers(String frozenModel) {
    return frozenModel.matches(
        "format-1-(bilstm|compact|transformer|token-classifier|flair-pickled-modules)");
  }
}

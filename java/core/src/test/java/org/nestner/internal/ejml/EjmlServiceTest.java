package org.nestner.internal.ejml;

import org.nestner.Backend;
import org.nestner.testing.ServiceConformance;

class EjmlServiceTest extends ServiceConformance {
  @Override
  protected Backend backend() {
    return Backend.EJML;
  }
}

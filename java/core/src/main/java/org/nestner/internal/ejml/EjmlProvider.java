package org.nestner.internal.ejml;

import java.util.List;
import org.nestner.Backend;
import org.nestner.Precision;
import org.nestner.internal.backend.BackendProvider;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Workers;

/** Opens the backend that runs anywhere. */
public final class EjmlProvider implements BackendProvider {
  @Override
  public Backend backend() {
    return Backend.EJML;
  }

  @Override
  public List<Precision> precisions() {
    return List.of(Precision.FP32);
  }

  @Override
  public Device open(Workers workers) {
    return new EjmlDevice(workers);
  }
}

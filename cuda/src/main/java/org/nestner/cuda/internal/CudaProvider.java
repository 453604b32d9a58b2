package org.nestner.cuda.internal;

import java.util.List;
import org.nestner.Backend;
import org.nestner.BackendUnavailableException;
import org.nestner.Precision;
import org.nestner.internal.backend.BackendProvider;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Workers;

/** Opens the first NVIDIA GPU, or says why it cannot. */
public final class CudaProvider implements BackendProvider {
  @Override
  public Backend backend() {
    return Backend.CUDA;
  }

  @Override
  public List<Precision> precisions() {
    return List.of(Precision.FP16, Precision.FP32);
  }

  @Override
  public boolean needsSelfCheck() {
    return true;
  }

  @Override
  public Device open(Workers workers) {
    return open(Settings.from(System.getenv()));
  }

  static CudaDevice open(Settings settings) {
    // Loading native code takes time, so the usual reasons are ruled out first.
    Installation installation = Installation.find(System.getenv());
    try {
      return CudaDevice.on(Gpu.open(installation.readKernels()), settings);
    } catch (CudaException e) {
      throw e.asUnavailable();
    } catch (LinkageError e) {
      throw new BackendUnavailableException("the NVIDIA driver does not load: " + e, e);
    }
  }
}

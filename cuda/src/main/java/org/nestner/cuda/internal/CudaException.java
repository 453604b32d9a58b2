package org.nestner.cuda.internal;

import org.nestner.BackendUnavailableException;
import org.nestner.NestnerException;

/** The driver refused a call, a kernel faulted, or device memory ran out. */
final class CudaException extends NestnerException {
  private static final long serialVersionUID = 1L;

  private final String reason;

  CudaException(String reason) {
    super("The cuda backend failed: " + reason + ".");
    this.reason = reason;
  }

  /** The same failure while a model is still loading, when another backend can take over. */
  BackendUnavailableException asUnavailable() {
    return new BackendUnavailableException(reason, this);
  }
}

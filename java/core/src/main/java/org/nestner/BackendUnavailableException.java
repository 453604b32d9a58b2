package org.nestner;

/** A backend or a precision that was asked for cannot run on this machine or in this build. */
public final class BackendUnavailableException extends NestnerException {
  private static final long serialVersionUID = 1L;

  /** Creates one without a cause. */
  public BackendUnavailableException(String message) {
    super(message);
  }

  /** Creates one with a cause. */
  public BackendUnavailableException(String message, Throwable cause) {
    super(message, cause);
  }
}

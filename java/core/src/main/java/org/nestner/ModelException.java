package org.nestner;

/** A model is missing, damaged, or written by a newer release. */
public final class ModelException extends NestnerException {
  private static final long serialVersionUID = 1L;

  /** Creates one without a cause. */
  public ModelException(String message) {
    super(message);
  }

  /** Creates one with a cause. */
  public ModelException(String message, Throwable cause) {
    super(message, cause);
  }
}

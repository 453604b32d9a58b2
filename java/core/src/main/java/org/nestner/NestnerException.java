package org.nestner;

/** A failure whose message says what went wrong and what to do about it. */
public class NestnerException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates one without a cause. */
  public NestnerException(String message) {
    super(message);
  }

  /** Creates one with a cause. */
  public NestnerException(String message, Throwable cause) {
    super(message, cause);
  }
}

package org.nestner.corpus.internal;

import org.nestner.NestnerException;

/** Input that cannot be read; the message names the place and the cause. */
public final class InputException extends NestnerException {
  private static final long serialVersionUID = 1L;

  public InputException(String origin, String problem) {
    super(origin + ": " + problem + ".");
  }
}

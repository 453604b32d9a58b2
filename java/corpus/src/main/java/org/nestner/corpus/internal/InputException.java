package org.nestner.corpus.internal;

import java.util.Optional;
import org.nestner.NestnerException;
import org.nestner.internal.Limits;

/** Input that cannot be read; the message names the place and the cause. */
public final class InputException extends NestnerException {
  private static final long serialVersionUID = 1L;

  public InputException(String origin, String problem) {
    super(origin + ": " + problem + ".");
  }

  static void requireWithinLimit(String origin, long length) {
    Optional<String> problem = Limits.problem(length);
    if (problem.isPresent()) {
      throw new InputException(origin, problem.get());
    }
  }
}

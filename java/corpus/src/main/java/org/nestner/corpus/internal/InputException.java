package org.nestner.corpus.internal;

import org.nestner.NestnerException;
import org.nestner.io.internal.Printable;

/** Input that cannot be read; the message names the place and the cause. */
public class InputException extends NestnerException {
  private static final long serialVersionUID = 1L;

  private final String origin;
  private final String problem;

  public InputException(String origin, String problem) {
    super(Printable.of(origin + ": " + problem + "."));
    this.origin = origin;
    this.problem = problem;
  }

  /** The same failure, with one more sentence. */
  public InputException withAdvice(String advice) {
    return new InputException(origin, problem + ". " + advice);
  }

  /** The cause, as a phrase without a final stop. */
  public String problem() {
    return problem;
  }

  /** The place and the cause, to quote in another message. */
  public String summary() {
    return origin + ": " + problem;
  }
}

package org.nestner;

/** One input of a call is past a limit, or in a script that no model of the recognizer knows. */
public final class UnreadableInputException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  private final int index;
  private final String problem;

  /** Creates one for the input at an index of the call. */
  public UnreadableInputException(int index, String problem) {
    super("Cannot read input " + index + ": " + problem + ".");
    this.index = index;
    this.problem = problem;
  }

  /** The input's place in the call, from 0. The others can be tried again without it. */
  public int index() {
    return index;
  }

  /** What is wrong, as a phrase without a final stop. It does not quote the input. */
  public String problem() {
    return problem;
  }
}

package org.nestner.internal.backend;

/**
 * What {@link Workspace#combine} computes for each element {@code b} of its second tensor. A row of
 * the first tensor has one or more parts side by side, each as wide as a row of the second.
 */
public enum Formula {
  SUM(1),
  PRODUCT(1),
  MAXIMUM(1),
  /**
   * From a transform and a gate: {@code sigmoid(gate) * b + (1 - sigmoid(gate)) * relu(transform)}.
   */
  HIGHWAY(2),
  /** An LSTM's next cell, from its input, forget, cell and output gates and its cell {@code b}. */
  NEXT_CELL(4),
  /** An LSTM's output, from the same gates and that next cell. */
  CELL_OUTPUT(4);

  private final int parts;

  Formula(int parts) {
    this.parts = parts;
  }

  public int parts() {
    return parts;
  }
}

package org.nestner.internal.backend;

/** A layer norm's gain and bias, each a constant of one row. */
public record LayerNorm(Tensor gain, Tensor bias, float epsilon) {
  public LayerNorm {
    Shapes.requireEqual("gain rows", gain.rows(), 1);
    Shapes.requireEqual("bias rows", bias.rows(), 1);
    Shapes.requireEqual("bias width", bias.width(), gain.width());
  }
}

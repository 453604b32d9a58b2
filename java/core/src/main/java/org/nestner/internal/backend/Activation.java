package org.nestner.internal.backend;

/** What a linear layer applies to its outputs. */
public enum Activation {
  NONE,
  /** {@code x * Phi(x)}, with the exact normal distribution. */
  GELU,
  /** GELU's tanh approximation. */
  GELU_TANH,
  RELU,
  /** {@code x * sigmoid(x)}. */
  SILU,
  TANH
}

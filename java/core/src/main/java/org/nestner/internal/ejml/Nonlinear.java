package org.nestner.internal.ejml;

import org.nestner.internal.backend.Activation;

/** Activation functions, built on {@code Math.exp}, the only one that the JIT makes fast. */
final class Nonlinear {
  private static final double SQRT_2_OVER_PI = Math.sqrt(2 / Math.PI);

  private Nonlinear() {}

  static double sigmoid(double x) {
    return 1 / (1 + Math.exp(-x));
  }

  static double tanh(double x) {
    return 2 * sigmoid(2 * x) - 1;
  }

  static float apply(Activation activation, float x) {
    return switch (activation) {
      case NONE -> x;
      case GELU -> (float) (x * normalCdf(x));
      case GELU_TANH -> (float) (x * sigmoid(2 * SQRT_2_OVER_PI * (x + 0.044715 * x * x * x)));
      case RELU -> Math.max(0, x);
      case SILU -> (float) (x * sigmoid(x));
      case TANH -> (float) tanh(x);
    };
  }

  /** By Abramowitz and Stegun's formula 7.1.26 for erf, which is within 1.5e-7. */
  private static double normalCdf(double x) {
    double t = 1 / (1 + 0.3275911 * Math.abs(x) * Math.sqrt(0.5));
    double series =
        0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429)));
    double tail = 0.5 * t * series * Math.exp(-0.5 * x * x);
    return x < 0 ? tail : 1 - tail;
  }
}

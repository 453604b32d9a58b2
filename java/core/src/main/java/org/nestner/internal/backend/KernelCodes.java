package org.nestner.internal.backend;

/** The numbers by which the native backends' kernels know these enums. */
@SuppressWarnings("EnumOrdinal")
public final class KernelCodes {
  private KernelCodes() {}

  public static int of(Activation activation) {
    return activation.ordinal();
  }

  public static int of(Formula formula) {
    return formula.ordinal();
  }
}

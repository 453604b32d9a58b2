package org.nestner;

/** What runs the network. */
public enum Backend {
  /** The first of {@link #CUDA}, {@link #SIMD} and {@link #EJML} that can run here. */
  AUTO,
  /** An NVIDIA GPU. */
  CUDA,
  /** Native vector kernels on the CPU. */
  SIMD,
  /** Pure Java: slow, but runs anywhere. */
  EJML
}

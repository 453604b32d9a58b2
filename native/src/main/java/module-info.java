/** The simd backend. It has no API. */
module nestner.simd {
  requires static org.jspecify;
  requires nestner.core;
  requires org.bytedeco.javacpp;

  provides org.nestner.internal.backend.BackendProvider with
      org.nestner.internal.simd.SimdProvider;
}

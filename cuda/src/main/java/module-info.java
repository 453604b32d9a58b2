/** The cuda backend. It has no API. */
module nestner.cuda {
  requires static org.jspecify;
  requires nestner.core;
  requires org.bytedeco.javacpp;

  opens org.nestner.cuda.internal to
      org.bytedeco.javacpp;

  provides org.nestner.internal.backend.BackendProvider with
      org.nestner.cuda.internal.CudaProvider;
}

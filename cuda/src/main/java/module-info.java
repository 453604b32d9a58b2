/** The cuda backend. It has no API. */
module nestner.cuda {
  requires static org.jspecify;
  requires nestner.core;
  requires org.bytedeco.cuda;
  requires org.bytedeco.cuda.linux.x86_64;

  provides org.nestner.internal.backend.BackendProvider with
      org.nestner.cuda.internal.CudaProvider;
}

/** Everything for inference: the API and the backends. */
module nestner {
  requires transitive nestner.core;
  requires nestner.cuda;
  requires nestner.simd;
}

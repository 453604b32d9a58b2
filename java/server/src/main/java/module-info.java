@SuppressWarnings({"module", "requires-automatic"}) // The friend is built later.
module nestner.server {
  requires static org.jspecify;
  requires transitive nestner.redact;
  requires com.fasterxml.jackson.databind;
  requires micrometer.core;
  requires micrometer.registry.prometheus;
  requires nestner.corpus;
  requires org.eclipse.jetty.server;
  requires re2j;

  exports org.nestner.server.internal to
      nestner.cli;
}

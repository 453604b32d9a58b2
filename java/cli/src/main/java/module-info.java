/** The command line. It has no API. */
@SuppressWarnings("module") // The friends are built later.
module nestner.cli {
  requires static org.jspecify;
  requires com.fasterxml.jackson.databind;
  requires info.picocli;
  requires nestner;
  requires nestner.corpus;
  requires nestner.documents;
  requires nestner.importer;
  requires nestner.io;
  requires nestner.redact;
  requires nestner.server;

  uses org.nestner.cli.internal.TrainingService;

  opens org.nestner.cli.internal to
      info.picocli;

  exports org.nestner.cli.internal to
      nestner.train;
}

/** Trains models. */
module nestner.train {
  requires static org.jspecify;
  // Only on the class path does this jar give the command line its train command.
  requires static nestner.cli;
  requires transitive nestner.corpus;
  requires com.fasterxml.jackson.databind;
  requires hipparchus.core;
  requires io.jhdf;
  requires nestner;
  requires nestner.importer;
  requires nestner.io;
  requires org.bytedeco.pytorch;

  exports org.nestner.train;
}

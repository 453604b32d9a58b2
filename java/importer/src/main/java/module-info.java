/** Turns checkpoints into model folders. */
@SuppressWarnings("module") // The friends are built later.
module nestner.importer {
  requires static org.jspecify;
  requires transitive nestner.core;
  requires com.fasterxml.jackson.databind;
  requires com.google.protobuf;
  requires dev.failsafe.core;
  requires me.tongfei.progressbar;
  requires nestner.io;
  requires org.apache.commons.codec;

  exports org.nestner.importer;
  exports org.nestner.importer.internal.container to
      nestner.train;
  exports org.nestner.importer.internal.flair to
      nestner.train;
  exports org.nestner.importer.internal.huggingface to
      nestner.train;
  exports org.nestner.importer.internal.part to
      nestner.train;
  exports org.nestner.importer.internal.vectors to
      nestner.train;
}

/** What the modules that read files and talk to a terminal share. It has no API. */
@SuppressWarnings("module") // The friends are built later.
module nestner.io {
  requires static org.jspecify;
  requires static me.tongfei.progressbar;
  requires org.tukaani.xz;

  exports org.nestner.io.internal to
      nestner.cli,
      nestner.corpus,
      nestner.documents,
      nestner.importer,
      nestner.train;
}

/** Reads, writes, draws and scores annotated documents. */
@SuppressWarnings("module") // The friends are built later.
module nestner.corpus {
  requires static org.jspecify;
  requires transitive nestner.core;
  requires com.fasterxml.jackson.databind;
  requires java.xml;
  requires nestner.io;
  requires org.apache.commons.csv;
  requires org.apache.commons.io;
  requires re2j;

  uses org.nestner.corpus.internal.read.TextExtractor;

  exports org.nestner.corpus;
  exports org.nestner.corpus.internal to
      nestner.documents,
      nestner.office;
  exports org.nestner.corpus.internal.read to
      nestner.documents,
      nestner.office;
  exports org.nestner.corpus.internal.write to
      nestner.documents;

  opens org.nestner.corpus to
      com.fasterxml.jackson.databind;
}

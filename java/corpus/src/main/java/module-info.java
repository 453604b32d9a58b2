/** Reads, writes, draws and scores annotated documents. */
module nestner.corpus {
  requires static org.jspecify;
  requires transitive nestner.core;
  requires com.fasterxml.jackson.databind;
  requires java.xml;
  requires nestner.io;
  requires org.apache.commons.csv;
  requires org.apache.commons.io;
  requires re2j;

  exports org.nestner.corpus;

  opens org.nestner.corpus to
      com.fasterxml.jackson.databind;
}

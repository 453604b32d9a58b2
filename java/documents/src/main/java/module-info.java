/** Redacts and restores files in their own format. It has no API. */
@SuppressWarnings({"module", "requires-automatic"}) // The friend is built later.
module nestner.documents {
  requires static org.jspecify;
  requires apache.mime4j.core;
  requires com.fasterxml.jackson.core;
  requires nestner.corpus;
  requires nestner.io;
  requires nestner.redact;
  requires org.apache.commons.io;
  requires org.jsoup;

  exports org.nestner.documents.internal to
      nestner.cli;
  exports org.nestner.documents.internal.format to
      nestner.cli;

  provides org.nestner.corpus.internal.read.TextExtractor with
      org.nestner.documents.internal.format.PageAndMailText;
}

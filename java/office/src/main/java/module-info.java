/** Reads the text of PDF and DOCX files. It has no API. */
@SuppressWarnings("requires-automatic")
module nestner.office {
  requires static org.jspecify;
  requires nestner.corpus;
  requires org.apache.pdfbox;
  requires org.apache.poi.ooxml;

  provides org.nestner.corpus.internal.read.TextExtractor with
      org.nestner.office.internal.OfficeText;
}

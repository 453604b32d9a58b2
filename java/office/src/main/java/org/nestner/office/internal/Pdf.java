package org.nestner.office.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.interactive.form.PDAcroForm;
import org.apache.pdfbox.pdmodel.interactive.form.PDField;
import org.apache.pdfbox.pdmodel.interactive.form.PDVariableText;
import org.apache.pdfbox.text.PDFTextStripper;
import org.nestner.corpus.internal.Warnings;
import org.nestner.corpus.internal.read.BadRecord;

/** The text of a PDF's pages, and then the answers in its form. */
final class Pdf {
  private Pdf() {}

  static String text(byte[] file, String origin, Warnings warnings) throws IOException {
    try (PDDocument pdf = Loader.loadPDF(file)) {
      StringBuilder text = new StringBuilder();
      PDFTextStripper stripper = new PDFTextStripper();
      stripper.setLineSeparator("\n");
      List<Integer> blank = new ArrayList<>();
      for (int page = 1; page <= pdf.getNumberOfPages(); page++) {
        stripper.setStartPage(page);
        stripper.setEndPage(page);
        String words = stripper.getText(pdf);
        if (words.isBlank()) {
          blank.add(page);
        } else {
          text.append(text.isEmpty() ? "" : "\n").append(words);
        }
        BadRecord.requireWithinLimit(origin, text.length());
      }
      PDAcroForm form = pdf.getDocumentCatalog().getAcroForm(null);
      for (PDField field : form == null ? List.<PDField>of() : form.getFieldTree()) {
        if (field instanceof PDVariableText && !field.getValueAsString().isBlank()) {
          text.append(field.getPartialName())
              .append(": ")
              .append(field.getValueAsString())
              .append('\n');
        }
      }
      if (text.isEmpty()) {
        throw new BadRecord(origin, "this PDF has no text. If it is a scan, run OCR on it first");
      }
      blank.forEach(
          page ->
              warnings.add(
                  "pages of a PDF with no text, such as scans", origin + ", page " + page));
      // A broken font can give half a surrogate pair, which no encoding can write.
      return text.toString().replaceAll("\\p{Cs}", "\uFFFD");
    }
  }
}

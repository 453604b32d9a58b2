package org.nestner.office.internal;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.apache.poi.xwpf.extractor.XWPFWordExtractor;
import org.apache.poi.xwpf.usermodel.XWPFDocument;

/** The text of a Word file, with its tables, headers, footers, notes and comments. */
final class Docx {
  private Docx() {}

  static String text(byte[] file) throws IOException {
    try (XWPFWordExtractor words =
        new XWPFWordExtractor(new XWPFDocument(new ByteArrayInputStream(file)))) {
      return words.getText();
    }
  }
}

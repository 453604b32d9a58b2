package org.nestner.office.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.Document;
import org.nestner.corpus.ReadOptions;

class OfficeTextTest {
  @TempDir Path folder;

  private Path pdf(String... pages) throws IOException {
    Path file = folder.resolve("a.PDF");
    try (PDDocument pdf = new PDDocument()) {
      for (String text : pages) {
        PDPage page = new PDPage();
        pdf.addPage(page);
        try (PDPageContentStream content = new PDPageContentStream(pdf, page)) {
          content.beginText();
          content.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA), 12);
          content.showText(text);
          content.endText();
        }
      }
      pdf.save(file.toFile());
    }
    return file;
  }

  private static CorpusReader open(Path file) {
    return CorpusReader.open(file, ReadOptions.defaults().ignoreAnnotations());
  }

  @Test
  void pdfGivesItsPagesAndNamesThoseWithNoText() throws IOException {
    try (CorpusReader reader = open(pdf("José Lee", "", "left."))) {
      assertThat(reader.stream().map(Document::text)).containsExactly("José Lee\n\nleft.\n");
      assertThat(reader.warnings()).singleElement().asString().contains("page 2");
    }
  }

  @Test
  void scanAndDamagedFileAreRefused() throws IOException {
    try (CorpusReader scan = open(pdf(""));
        CorpusReader damaged = open(Files.writeString(folder.resolve("b.docx"), "Ann Lee"))) {
      assertThatThrownBy(() -> scan.iterator().next()).hasMessageContaining("OCR");
      assertThatThrownBy(() -> damaged.iterator().next())
          .hasMessageContaining("DOCX file is damaged");
    }
  }

  @Test
  void wordFileGivesItsParagraphsAndTables() throws IOException {
    Path file = folder.resolve("a.docx");
    try (XWPFDocument word = new XWPFDocument();
        OutputStream out = Files.newOutputStream(file)) {
      word.createParagraph().createRun().setText("Ann L");
      word.getLastParagraph().createRun().setText("ee");
      word.createTable().getRow(0).getCell(0).setText("Bo Ek");
      word.write(out);
    }

    try (CorpusReader reader = open(file)) {
      assertThat(reader.iterator().next().text()).contains("Ann Lee\n", "Bo Ek");
    }
  }
}

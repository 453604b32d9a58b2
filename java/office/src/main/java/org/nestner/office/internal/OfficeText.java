package org.nestner.office.internal;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.InputException;
import org.nestner.corpus.internal.Warnings;
import org.nestner.corpus.internal.read.BadRecord;
import org.nestner.corpus.internal.read.FileNames;
import org.nestner.corpus.internal.read.TextExtractor;

/** The text of PDF and DOCX files. Their libraries are loaded only when one is read. */
public final class OfficeText implements TextExtractor {
  @Override
  public Set<String> extensions() {
    return Set.of("pdf", "docx");
  }

  @Override
  public String text(
      byte[] file, String name, String origin, @Nullable Charset encoding, Warnings warnings) {
    boolean isPdf = FileNames.extension(name).equals("pdf");
    try {
      return isPdf ? Pdf.text(file, origin, warnings) : Docx.text(file);
    } catch (InputException e) {
      throw e;
    } catch (IOException | RuntimeException | StackOverflowError quotesTheFile) {
      throw new BadRecord(
          origin, "this %s file is damaged, or has a password".formatted(isPdf ? "PDF" : "DOCX"));
    }
  }
}

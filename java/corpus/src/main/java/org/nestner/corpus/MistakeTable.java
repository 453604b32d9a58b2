package org.nestner.corpus;

import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.nestner.OffsetUnit;
import org.nestner.corpus.internal.write.OutputFile;
import org.nestner.corpus.internal.write.Spreadsheets;
import org.nestner.internal.Names;
import org.nestner.io.internal.Printable;

/**
 * Lists mistakes as tab-separated values, one a line, for {@code grep}, {@code sort} or a
 * spreadsheet. As with a {@link CorpusWriter}, a file appears only at {@link #commit}.
 */
public final class MistakeTable implements Closeable {
  private static final int CONTEXT_CHARACTERS = 40;
  private static final int CONTEXT_TOKENS = 8;

  private static final String HEADER =
      "kind document gold_label gold_start gold_end gold_text predicted_label predicted_start"
          + " predicted_end predicted_text context";
  private static final CSVFormat FORMAT =
      CSVFormat.TDF.builder().setRecordSeparator('\n').setHeader(HEADER.split(" ")).get();

  private final OutputFile file;
  private final CSVPrinter out;

  private MistakeTable(OutputFile file) throws IOException {
    this.file = file;
    this.out = FORMAT.print(file.forSpreadsheets());
  }

  /** Starts a file in UTF-8. */
  public static MistakeTable open(Path path) throws IOException {
    return new MistakeTable(OutputFile.of(path));
  }

  /** Writes to a writer, which is left open. */
  public static MistakeTable open(Writer out) throws IOException {
    return new MistakeTable(OutputFile.of(out));
  }

  /** Completes the table. */
  public void commit() throws IOException {
    file.commit();
  }

  /** Frees the table, and discards a file that was not committed. */
  @Override
  public void close() throws IOException {
    file.close();
  }

  /**
   * Lists the mistakes in one document, which {@link Evaluation#add(Document, Document)} would
   * count.
   */
  public void write(Document gold, Document predicted) throws IOException {
    Comparison comparison = Comparison.of(gold, predicted);
    Document document = comparison.document();
    IntUnaryOperator offset = document.offsetsIn(OffsetUnit.CODE_POINTS);
    for (Mistake mistake : Mistake.of(comparison)) {
      out.print(Names.of(mistake.kind()));
      print(document.origin());
      for (Annotation mention : Arrays.asList(mistake.gold(), mistake.predicted())) {
        print(mention == null ? "" : mention.label());
        out.print(mention == null ? "" : offset.applyAsInt(mention.start()));
        out.print(mention == null ? "" : offset.applyAsInt(mention.end()));
        print(mention == null ? "" : document.text(mention));
      }
      print(context(mistake.place(), document));
      out.println();
    }
  }

  private static String context(Annotation place, Document document) {
    if (document.tokens().isPresent()) {
      return document.text(
          place.at(
              Math.max(0, place.start() - CONTEXT_TOKENS),
              Math.min(document.tokens().get().size(), place.end() + CONTEXT_TOKENS)));
    }
    String text = document.text();
    return text.substring(
        between(text, place.start() - CONTEXT_CHARACTERS),
        between(text, place.end() + CONTEXT_CHARACTERS));
  }

  /** The nearest offset that lies between two characters of the text. */
  private static int between(String text, int offset) {
    int at = Math.max(0, Math.min(text.length(), offset));
    return at > 0 && Character.isHighSurrogate(text.charAt(at - 1)) ? at - 1 : at;
  }

  private void print(String text) throws IOException {
    out.print(Spreadsheets.asText(Printable.line(text)));
  }
}

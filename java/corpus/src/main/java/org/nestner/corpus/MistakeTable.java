package org.nestner.corpus;

import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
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

  private final OutputFile file;
  private final Writer out;

  private MistakeTable(OutputFile file) throws IOException {
    this.file = file;
    this.out = file.writer();
    out.write(
        "kind\tdocument\tgold_label\tgold_start\tgold_end\tgold_text\tpredicted_label"
            + "\tpredicted_start\tpredicted_end\tpredicted_text\tcontext\n");
  }

  /** Starts a file in UTF-8. */
  public static MistakeTable open(Path path) throws IOException {
    return new MistakeTable(new OutputFile(path));
  }

  /** Writes to a writer, which is left open. */
  public static MistakeTable open(Writer out) throws IOException {
    return new MistakeTable(new OutputFile(out));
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
    IntUnaryOperator offset = OffsetUnit.CODE_POINTS.offsetsIn(document);
    for (Mistake mistake : Mistake.of(comparison)) {
      out.write(
          String.join(
                  "\t",
                  Names.of(mistake.kind()),
                  cell(document.origin()),
                  cells(mistake.gold(), document, offset),
                  cells(mistake.predicted(), document, offset),
                  cell(context(mistake.place(), document)))
              + "\n");
    }
  }

  private static String cells(
      @Nullable Annotation mention, Document document, IntUnaryOperator offset) {
    return mention == null
        ? "\t\t\t"
        : cell(mention.label())
            + "\t"
            + offset.applyAsInt(mention.start())
            + "\t"
            + offset.applyAsInt(mention.end())
            + "\t"
            + cell(document.text(mention));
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

  /** Quoted where a spreadsheet or a CSV library would take a quote for the start of one. */
  private static String cell(String text) {
    String line = Spreadsheets.asText(Printable.line(text));
    return line.startsWith("\"") ? '"' + line.replace("\"", "\"\"") + '"' : line;
  }
}

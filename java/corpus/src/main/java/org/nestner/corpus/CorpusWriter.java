package org.nestner.corpus;

import java.io.Closeable;
import java.io.Flushable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.OffsetUnit;
import org.nestner.corpus.internal.Warnings;
import org.nestner.corpus.internal.write.BratWriter;
import org.nestner.corpus.internal.write.ConllWriter;
import org.nestner.corpus.internal.write.CsvWriter;
import org.nestner.corpus.internal.write.DocumentWriter;
import org.nestner.corpus.internal.write.HtmlWriter;
import org.nestner.corpus.internal.write.JsonLinesWriter;
import org.nestner.corpus.internal.write.LabelStudioWriter;
import org.nestner.corpus.internal.write.OutputFile;
import org.nestner.corpus.internal.write.RedactedWriter;
import org.nestner.corpus.internal.write.TreeWriter;

/**
 * Writes documents one after another, in any {@link OutputFormat}.
 *
 * <pre>{@code
 * try (CorpusWriter page = CorpusWriter.open(Path.of("names.html"), OutputFormat.HTML)) {
 *   page.write(Document.ofText(text).recognizedBy(ner));
 *   page.commit();
 * }
 * }</pre>
 *
 * <p>A file or folder appears whole at {@link #commit}, and not at all without it, so a failure
 * leaves an older one as it was. A writer is not thread-safe.
 */
public final class CorpusWriter implements Closeable, Flushable {
  private final Warnings warnings = new Warnings();
  private final @Nullable OutputFile file;
  private final DocumentWriter writer;

  private CorpusWriter(OutputFile file, OutputFormat format, OffsetUnit unit) throws IOException {
    this.file = file;
    try {
      writer =
          switch (format) {
            case PRETTY -> new TreeWriter(file.writer());
            case JSONL -> new JsonLinesWriter(file.writer(), unit);
            case CONLL -> new ConllWriter(file.writer(), warnings);
            case HTML -> new HtmlWriter(file.writer());
            case LABEL_STUDIO -> new LabelStudioWriter(file.writer(), warnings);
            case CSV -> new CsvWriter(file.forSpreadsheets(), unit, warnings);
            case REDACTED -> new RedactedWriter(file.writer(), Document::redacted, warnings);
            case PSEUDONYMISED ->
                new RedactedWriter(file.writer(), Document::pseudonymised, warnings);
            case BRAT -> throw new IllegalArgumentException("brat is a folder, so it needs a path");
          };
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private CorpusWriter(Path bratFolder) {
    file = null;
    writer = new BratWriter(bratFolder, warnings);
  }

  /**
   * Starts a file in UTF-8, or for brat a folder, which must be new or empty.
   *
   * @throws org.nestner.NestnerException if nothing can be written there
   */
  public static CorpusWriter open(Path path, OutputFormat format) throws IOException {
    return open(path, format, OffsetUnit.CODE_POINTS);
  }

  /** The same, with the unit of offsets in JSON Lines and CSV. Other formats fix their own. */
  public static CorpusWriter open(Path path, OutputFormat format, OffsetUnit unit)
      throws IOException {
    return format == OutputFormat.BRAT
        ? new CorpusWriter(path)
        : new CorpusWriter(OutputFile.of(path), format, unit);
  }

  /** Writes any format but brat to a writer, which is left open. */
  public static CorpusWriter open(Writer out, OutputFormat format) throws IOException {
    return open(out, format, OffsetUnit.CODE_POINTS);
  }

  /** The same, with the unit of offsets in JSON Lines and CSV. */
  public static CorpusWriter open(Writer out, OutputFormat format, OffsetUnit unit)
      throws IOException {
    return new CorpusWriter(OutputFile.of(out), format, unit);
  }

  /** Writes a whole file or folder, and returns the {@link #warnings}. */
  public static List<String> writeAll(Path path, OutputFormat format, Iterable<Document> documents)
      throws IOException {
    try (CorpusWriter writer = open(path, format)) {
      for (Document document : documents) {
        writer.write(document);
      }
      writer.commit();
      return writer.warnings();
    }
  }

  /** Adds a document. */
  public void write(Document document) throws IOException {
    writer.write(document);
  }

  /**
   * Answers a request that has no result. JSON Lines gets a line with {@code error}, and other
   * formats nothing.
   */
  public void writeError(@Nullable String id, String message) throws IOException {
    writer.writeError(id, message);
  }

  /** Whether output can be seen before {@link #commit}: that to a writer, a pipe or a device. */
  public boolean isLive() {
    return file != null && file.isLive();
  }

  /**
   * Passes on live output that is final. CoNLL is not, since a later sentence may need more
   * columns.
   */
  @Override
  public void flush() throws IOException {
    if (file != null && file.isLive()) {
      file.writer().flush();
    }
  }

  /**
   * Like {@link #flush}, for someone who waits: CoNLL is passed on too, with the columns it has so
   * far.
   */
  public void catchUp() throws IOException {
    if (isLive()) {
      writer.catchUp();
    }
    flush();
  }

  /** Completes the output. Call it once, after the last document. */
  public void commit() throws IOException {
    writer.finish();
    if (file != null) {
      file.commit();
    }
  }

  /**
   * One sentence for each kind of thing that the format could not hold, with a count. If they are
   * not asked for, {@link #close} logs them.
   */
  public List<String> warnings() {
    return warnings.lines();
  }

  /** Frees the writer, and discards a file or folder that was not committed. */
  @Override
  public void close() throws IOException {
    warnings.logUnread();
    try (file) {
      writer.close();
    }
  }
}

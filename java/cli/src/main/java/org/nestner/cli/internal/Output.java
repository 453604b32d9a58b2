package org.nestner.cli.internal;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.Mention;
import org.nestner.NestnerException;
import org.nestner.OffsetUnit;
import org.nestner.corpus.CorpusWriter;
import org.nestner.corpus.Document;
import org.nestner.corpus.OutputFormat;
import org.nestner.io.internal.Printable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Writes documents where {@code --out} says, in the format of {@code --format}. */
final class Output {
  /** Sends documents to a writer. */
  interface Producer {
    void writeTo(DocumentSink sink) throws IOException;
  }

  private final OutputFormat format;
  private final @Nullable Path path;
  private final Streams streams;
  private final ShapingOptions shaping;
  private OffsetUnit unit = OffsetUnit.CODE_POINTS;
  private boolean repliesToSkipped;

  /** Refuses a call that cannot work, before any work is done. */
  Output(
      @Nullable OutputFormat given,
      ShapingOptions shaping,
      @Nullable Path path,
      Streams streams,
      CommandSpec command) {
    OutputFormat format = shaping.format(given);
    this.shaping = shaping;
    this.path = Streams.isStandard(path) ? null : path;
    this.streams = streams;
    this.format = format != null ? format : isTerminal() ? OutputFormat.PRETTY : OutputFormat.JSONL;
    if (format == OutputFormat.BRAT && this.path == null) {
      throw new ParameterException(
          command.commandLine(), "--format brat writes a folder, so it needs --out");
    }
    Overwrites.refuse(command, "--out", this.path == null ? streams.outFile() : this.path);
  }

  /** Chooses what the offsets in JSON Lines and CSV count. */
  void countIn(OffsetUnit offsets) {
    unit = offsets;
  }

  /** Answers each record that is skipped with a line, unless the output is a file of --out. */
  void replyToSkipped() {
    repliesToSkipped = true;
  }

  OutputFormat format() {
    return format;
  }

  boolean isTerminal() {
    return path == null && streams.outIsTerminal();
  }

  /**
   * Returns the writer's warnings. If the input fails, live output is completed with what came
   * before.
   */
  List<String> write(Producer producer) throws IOException {
    try (CorpusWriter writer =
        path == null
            ? CorpusWriter.open(standardOutput(), format, unit)
            : CorpusWriter.open(path, format, unit)) {
      try {
        producer.writeTo(new DocumentSink(writer, shaping, repliesToSkipped && writer.isLive()));
      } catch (NestnerException | OutOfMemoryError e) {
        if (writer.isLive()) {
          writer.commit();
        }
        throw e;
      }
      writer.commit();
      return writer.warnings();
    }
  }

  private Writer standardOutput() throws IOException {
    Path file = streams.outFile();
    if (format == OutputFormat.CSV && file != null && Files.size(file) == 0) {
      // The same byte-order mark for Excel as a file of --out gets.
      return streams.writer().append('\uFEFF');
    }
    return isTerminal() ? Printable.filter(streams.writer()) : streams.writer();
  }

  /** Writes each document with the mentions found in it. */
  record DocumentSink(CorpusWriter writer, ShapingOptions shaping, boolean repliesToSkipped)
      implements Sink<List<Mention>> {
    void write(Document document) throws IOException {
      writer.write(shaping.narrow(document));
    }

    @Override
    public void accept(Document document, List<Mention> mentions) throws IOException {
      write(document.withMentions(mentions));
    }

    @Override
    public void skip(Document document, String message) throws IOException {
      if (repliesToSkipped) {
        writer.writeError(document.id().orElse(null), message);
      }
    }

    @Override
    public void skip(String message) throws IOException {
      if (repliesToSkipped) {
        writer.writeError(null, message);
      }
    }

    @Override
    public void flush(boolean isPaused) throws IOException {
      if (isPaused) {
        writer.catchUp();
      } else {
        writer.flush();
      }
    }
  }
}

package org.nestner.cli.internal;

import java.io.Flushable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.nestner.Mention;
import org.nestner.NestnerException;
import org.nestner.corpus.internal.Document;
import org.nestner.corpus.internal.InputException;
import org.nestner.corpus.internal.Warnings;
import org.nestner.corpus.internal.read.DocumentStream;
import org.nestner.corpus.internal.write.BratWriter;
import org.nestner.corpus.internal.write.ConllWriter;
import org.nestner.corpus.internal.write.DocumentWriter;
import org.nestner.corpus.internal.write.HtmlWriter;
import org.nestner.corpus.internal.write.JsonLinesWriter;
import org.nestner.corpus.internal.write.TreeWriter;
import org.nestner.internal.Draft;
import org.nestner.internal.FileErrors;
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

  /** Refuses a call that cannot work, before any work is done. */
  Output(@Nullable OutputFormat format, @Nullable Path path, Streams streams, CommandSpec command) {
    this.path = path;
    this.streams = streams;
    this.format = format != null ? format : isTerminal() ? OutputFormat.PRETTY : OutputFormat.JSONL;
    if (format == OutputFormat.BRAT && OutputFile.isStandard(path)) {
      throw new ParameterException(
          command.commandLine(), "--format brat writes a folder, so it needs --out");
    }
  }

  static void requireNoInput(
      String flag, @Nullable Path path, DocumentStream inputs, CommandSpec command)
      throws IOException {
    if (path != null && inputs.reads(path)) {
      throw new ParameterException(
          command.commandLine(), flag + " would overwrite the input " + path);
    }
  }

  boolean isTerminal() {
    return OutputFile.isStandard(path) && streams.outIsTerminal();
  }

  void write(Warnings warnings, Producer producer) throws IOException {
    if (format == OutputFormat.BRAT) {
      writeFolder(Objects.requireNonNull(path), warnings, producer);
      return;
    }
    try (OutputFile file = new OutputFile(path, streams);
        DocumentWriter writer = writer(file.writer(), warnings)) {
      try {
        producer.writeTo(new DocumentSink(writer, file.isLive() ? file.writer() : null));
      } catch (InputException e) {
        if (file.isLive()) {
          writer.finish();
          file.commit();
        }
        throw e;
      }
      writer.finish();
      file.commit();
    }
  }

  private DocumentWriter writer(Writer out, Warnings warnings) throws IOException {
    return switch (format) {
      case PRETTY -> new TreeWriter(out);
      case JSONL -> new JsonLinesWriter(out);
      case CONLL -> new ConllWriter(out, warnings);
      case HTML -> new HtmlWriter(out);
      case BRAT -> throw new AssertionError("brat is a folder");
    };
  }

  private static void writeFolder(Path folder, Warnings warnings, Producer producer)
      throws IOException {
    if (Files.exists(folder) && !isEmptyFolder(folder)) {
      throw new NestnerException(
          "Cannot write "
              + folder
              + ": it is there already, and is not an empty folder. Remove it, or name another.");
    }
    // The finished folder takes the place of the empty one, which would leave the shell in neither.
    if (Files.exists(folder) && Files.isSameFile(folder, Path.of("."))) {
      throw new NestnerException(
          "Cannot write " + folder + ": it is the working folder. Name a new one inside it.");
    }
    try (Draft draft = new Draft(folder)) {
      try {
        Files.createDirectory(draft.path());
      } catch (IOException e) {
        throw new NestnerException(FileErrors.cannotWrite(folder, e), e);
      }
      DocumentWriter writer = new BratWriter(draft.path(), warnings);
      producer.writeTo(new DocumentSink(writer, null));
      writer.finish();
      draft.commit();
    }
  }

  private static boolean isEmptyFolder(Path path) {
    String[] children = path.toFile().list();
    return children != null && children.length == 0;
  }

  /**
   * Writes each document with the mentions found in it.
   *
   * @param watched what to flush for someone who may be reading along, if anyone can
   */
  record DocumentSink(DocumentWriter writer, @Nullable Flushable watched)
      implements Sink<List<Mention>> {
    @Override
    public void accept(Document document, List<Mention> mentions) throws IOException {
      writer.write(document.with(mentions));
    }

    @Override
    public void flush(boolean isPaused) throws IOException {
      if (watched != null) {
        if (isPaused) {
          writer.catchUp();
        }
        watched.flush();
      }
    }
  }
}

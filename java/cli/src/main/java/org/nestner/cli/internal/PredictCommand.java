package org.nestner.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nestner.Mention;
import org.nestner.corpus.internal.Document;
import org.nestner.corpus.internal.DocumentReader;
import org.nestner.corpus.internal.Input;
import org.nestner.corpus.internal.InputFormat;
import org.nestner.corpus.internal.MentionWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "predict",
    description = "Finds the mentions in a text, in files or in standard input.")
@SuppressWarnings("NullAway.Init") // picocli injects the spec.
final class PredictCommand implements Callable<Integer> {
  private final Streams streams;

  @Spec private CommandSpec spec;

  @Option(names = "--text", paramLabel = "TEXT", description = "Read this text instead of files.")
  private @Nullable String text;

  @Option(
      names = "--input-format",
      paramLabel = "FORMAT",
      description = "text or jsonl. Default: by each file's name, then its content.")
  private @Nullable InputFormat inputFormat;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "pretty or jsonl. Default: pretty on a terminal, else jsonl.")
  private @Nullable OutputFormat format;

  @Option(names = "--out", paramLabel = "PATH", description = "Write to this file.")
  private @Nullable Path out;

  @Mixin private final EngineOptions engine = new EngineOptions();

  @Parameters(
      paramLabel = "PATH",
      description = "Files or folders. Without any, or with -, standard input.")
  private List<Path> paths = new ArrayList<>();

  PredictCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    Consumer<DocumentReader.Sink> source = source();
    try (Predictor predictor = engine.open()) {
      if (out == null || out.toString().equals(Input.STANDARD)) {
        write(predictor, source, streams.out(), streams.outIsTerminal());
      } else {
        try (OutputFile file = new OutputFile(out)) {
          write(predictor, source, file.stream(), false);
          file.commit();
        }
      }
    }
    return 0;
  }

  private Consumer<DocumentReader.Sink> source() throws IOException {
    if (text != null) {
      if (!paths.isEmpty() || inputFormat == InputFormat.JSONL) {
        throw new ParameterException(
            spec.commandLine(), "--text takes plain text, in place of paths");
      }
      Document document = Document.ofText("--text", null, text);
      return sink -> sink.accept(document);
    }
    List<Input> inputs =
        Input.of(paths.isEmpty() ? List.of(Path.of(Input.STANDARD)) : paths, streams.in());
    for (Input input : inputs) {
      if (out != null && input.isFile(out)) {
        throw new ParameterException(spec.commandLine(), "--out would overwrite the input " + out);
      }
    }
    return sink -> new DocumentReader(inputFormat, false).read(inputs, sink);
  }

  private void write(
      Predictor predictor,
      Consumer<DocumentReader.Sink> source,
      OutputStream stream,
      boolean toTerminal) {
    Writer buffered = new BufferedWriter(new OutputStreamWriter(stream, UTF_8), 1 << 16);
    OutputFormat fallback = toTerminal ? OutputFormat.PRETTY : OutputFormat.JSONL;
    MentionWriter writer = (format != null ? format : fallback).writer(buffered);
    predictor.run(
        source,
        new Predictor.Results() {
          @Override
          public void accept(Document document, List<Mention> mentions) throws IOException {
            writer.write(document, mentions);
          }

          @Override
          public void flush() throws IOException {
            buffered.flush();
          }
        });
  }
}

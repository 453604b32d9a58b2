package org.nestner.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.Mention;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.Document;
import org.nestner.corpus.OutputFormat;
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
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "pretty, jsonl, brat, conll, html, label-studio, csv or redacted. Default: pretty on a"
              + " terminal, else jsonl.")
  private @Nullable OutputFormat format;

  @Option(
      names = "--out",
      paramLabel = "PATH",
      description = "Write to this file, or for brat to this new folder.")
  private @Nullable Path out;

  @Mixin private final EngineOptions engine = new EngineOptions();
  @Mixin private final ShapingOptions shaping = new ShapingOptions();
  @Mixin private final ReadingOptions reading = new ReadingOptions();

  @Parameters(
      paramLabel = "PATH",
      description = "Files or folders. Without any, or with -, standard input.")
  private List<Path> paths = new ArrayList<>();

  PredictCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    Output output = new Output(format, shaping, out, streams, spec);
    streams.warn(text != null ? predictText(text, output) : predictFiles(output));
    if (output.isTerminal()) {
      engine.modelHint().ifPresent(streams.err()::println);
    }
    return 0;
  }

  /** Returns the warnings, as the next method does. */
  private List<String> predictText(String given, Output output) throws IOException {
    // Flags that do not apply are still checked.
    reading.get();
    if (!paths.isEmpty() || !reading.allowsPlainText()) {
      throw new ParameterException(
          spec.commandLine(), "--text takes plain text, in place of paths");
    }
    try (Predictor<List<Mention>> predictor = open(output)) {
      return output.write(
          sink -> sink.accept(Document.ofText(given, "--text"), predictor.inText(given)));
    }
  }

  private List<String> predictFiles(Output output) throws IOException {
    List<Path> inputs = paths.isEmpty() ? List.of(Streams.STANDARD) : paths;
    try (CorpusReader documents =
        CorpusReader.open(inputs, reading.get().ignoreAnnotations(), streams.in())) {
      Output.requireNoInput("--out", out, documents, spec);
      try (Predictor<List<Mention>> predictor = open(output);
          Progress progress = Progress.of(documents, streams, output.isTerminal())) {
        List<String> written = output.write(sink -> predictor.run(documents, sink, progress));
        return Stream.concat(documents.warnings().stream(), written.stream()).toList();
      }
    }
  }

  private Predictor<List<Mention>> open(Output output) {
    return engine.open(output.redacts(), shaping::requireAmong);
  }
}

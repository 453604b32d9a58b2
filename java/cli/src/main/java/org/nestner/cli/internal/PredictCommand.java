package org.nestner.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.nestner.Mention;
import org.nestner.corpus.internal.Content;
import org.nestner.corpus.internal.Document;
import org.nestner.corpus.internal.DocumentReader;
import org.nestner.corpus.internal.Input;
import org.nestner.corpus.internal.Warnings;
import org.nestner.corpus.internal.read.DocumentStream;
import org.nestner.corpus.internal.read.InputFormat;
import org.nestner.corpus.internal.read.MentionNeed;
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
          "pretty, jsonl, brat, conll or html. Default: pretty on a terminal, else jsonl.")
  private @Nullable OutputFormat format;

  @Option(
      names = "--out",
      paramLabel = "PATH",
      description = "Write to this file, or for brat to this new folder.")
  private @Nullable Path out;

  @Mixin private final EngineOptions engine = new EngineOptions();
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
    Output output = new Output(format, out, streams, spec);
    Warnings warnings = new Warnings();
    if (text != null) {
      predictText(text, output, warnings);
    } else {
      predictFiles(output, warnings);
    }
    streams.warn(warnings);
    if (output.isTerminal()) {
      engine.modelHint().ifPresent(streams.err()::println);
    }
    return 0;
  }

  private void predictText(String given, Output output, Warnings warnings) throws IOException {
    InputFormat inputFormat = reading.get().format();
    if (!paths.isEmpty() || (inputFormat != null && inputFormat != InputFormat.TEXT)) {
      throw new ParameterException(
          spec.commandLine(), "--text takes plain text, in place of paths");
    }
    Document document =
        Document.of(new Document.Source("--text", null, null), new Content.Text(given), List.of());
    try (Predictor<List<Mention>> predictor = engine.open()) {
      output.write(warnings, sink -> sink.accept(document, predictor.inText(given)));
    }
  }

  private void predictFiles(Output output, Warnings warnings) throws IOException {
    DocumentReader reader = new DocumentReader(reading.get(), MentionNeed.NONE, warnings);
    try (DocumentStream documents =
        reader.open(
            Input.of(paths.isEmpty() ? List.of(Path.of(Input.STANDARD)) : paths, streams.in()))) {
      Output.requireNoInput("--out", out, documents, spec);
      try (Predictor<List<Mention>> predictor = engine.open();
          Progress progress = Progress.of(documents, streams, output.isTerminal())) {
        output.write(warnings, sink -> predictor.run(documents, sink, progress));
      }
    }
  }
}

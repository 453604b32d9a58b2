package org.nestner.cli.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.Document;
import org.nestner.corpus.OutputFormat;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "convert",
    description = "Writes annotated documents in another format.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  nestner convert --format jsonl --out train.jsonl label-studio-export.json",
      "  nestner convert --format html --out gold.html dev.conll"
    })
@SuppressWarnings("NullAway.Init") // picocli injects the spec and what is required.
final class ConvertCommand implements Callable<Integer> {
  private final Streams streams;

  @Spec private CommandSpec spec;

  @Option(
      names = "--format",
      required = true,
      paramLabel = "FORMAT",
      description = "pretty, jsonl, brat, conll, html, label-studio, csv or redacted.")
  private OutputFormat format;

  @Option(
      names = "--out",
      paramLabel = "PATH",
      description = "Write to this file, or for brat to this new folder.")
  private @Nullable Path out;

  @Mixin private final ShapingOptions shaping = new ShapingOptions();
  @Mixin private final ReadingOptions reading = new ReadingOptions();

  @Parameters(
      paramLabel = "PATH",
      arity = "1..*",
      description = "Files or folders, or - for standard input.")
  private List<Path> paths;

  ConvertCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    Output output = new Output(format, shaping, out, streams, spec);
    try (CorpusReader documents = CorpusReader.open(paths, reading.get(), streams.in())) {

      List<String> written;
      try (Progress progress = Progress.of(documents, streams, output.isTerminal())) {
        written = output.write(sink -> copy(documents, sink, progress));
      }
      streams.warn(documents.warnings());
      streams.warn(written);
      streams.warn(shaping.warnings());
    }
    return 0;
  }

  private static void copy(CorpusReader documents, Output.DocumentSink sink, Progress progress)
      throws IOException {
    documents.onPause(
        () -> {
          try {
            sink.flush(true);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
    for (Document document : documents) {
      sink.write(document);
      progress.advance();
    }
  }
}

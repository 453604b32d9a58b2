package org.nestner.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
    description = "Finds the mentions in a text, in files or in standard input.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  nestner predict --text 'Ann Lee joined the Bank of England.'",
      "  nestner predict --rules products.csv --text-field note --format csv notes.csv"
    })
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

  @Option(
      names = "--alternatives",
      paramLabel = "N",
      description = "Give each mention up to N runner-up labels, with their probabilities.")
  private int alternatives;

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
    output.countIn(reading.offsets());
    streams.warn(text != null ? predictText(text, output) : predictFiles(output));
    streams.warn(redacts(output) ? engine.unusedByRedactor() : List.of());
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
    Document document = Document.ofText(given, "--text");
    if (redacts(output)) {
      try (RedactedTexts texts = new RedactedTexts(engine, output.format(), shaping, spec)) {
        return output.write(sink -> texts.write(document, sink));
      }
    }
    try (Predictor predictor = open()) {
      return output.write(sink -> sink.accept(document, predictor.find(document)));
    }
  }

  private List<String> predictFiles(Output output) throws IOException {
    List<Path> inputs = paths.isEmpty() ? List.of(Streams.STANDARD) : paths;
    try (CorpusReader documents =
        CorpusReader.open(inputs, reading.get().ignoreAnnotations(), streams.in())) {
      if (documents.totalBytes().isEmpty()) {
        output.replyToSkipped();
      }
      List<String> written =
          redacts(output) ? redact(documents, output) : predict(documents, output);
      return Stream.concat(documents.warnings().stream(), written.stream()).toList();
    }
  }

  private List<String> predict(CorpusReader documents, Output output) throws IOException {
    try (Predictor predictor = open();
        Progress progress = Progress.of(documents, streams, output.isTerminal())) {
      return output.write(sink -> predictor.run(documents, sink, progress));
    }
  }

  private List<String> redact(CorpusReader documents, Output output) throws IOException {
    try (RedactedTexts texts = new RedactedTexts(engine, output.format(), shaping, spec);
        Progress progress = Progress.of(documents, streams, output.isTerminal())) {
      return output.write(sink -> texts.write(documents, sink, progress));
    }
  }

  private static boolean redacts(Output output) {
    return output.format() == OutputFormat.REDACTED
        || output.format() == OutputFormat.PSEUDONYMISED;
  }

  private Predictor open() {
    if (alternatives < 0) {
      throw new ParameterException(spec.commandLine(), "--alternatives must be at least 0");
    }
    Predictor predictor = engine.open();
    try {
      predictor.change(options -> shaping.narrow(options.alternatives(alternatives)));
      if (!predictor.takesAnyLabel()) {
        shaping.requireAmong(predictor.labels());
      }
      return predictor;
    } catch (ParameterException e) {
      predictor.close();
      throw e;
    }
  }
}

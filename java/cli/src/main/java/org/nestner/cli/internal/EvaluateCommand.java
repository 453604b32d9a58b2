package org.nestner.cli.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.Mention;
import org.nestner.NestnerException;
import org.nestner.Policy;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.Document;
import org.nestner.corpus.MistakeTable;
import org.nestner.corpus.ReadOptions;
import org.nestner.io.internal.Printable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "evaluate",
    description = "Scores a model, or a file of predictions, against gold mentions.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  nestner evaluate --model models/news test.jsonl",
      "  nestner evaluate --predicted answers.jsonl --errors errors.tsv test.jsonl"
    })
@SuppressWarnings("NullAway.Init") // picocli injects the spec and the required path.
final class EvaluateCommand implements Callable<Integer> {
  private static final int FEW_DOCUMENTS = 30;
  private static final int FEWEST_SAMPLES = 100;
  private static final int MOST_SAMPLES = 10_000_000;

  private final Streams streams;

  @Spec private CommandSpec spec;

  @Option(
      names = "--predicted",
      paramLabel = "PATH",
      description = "Score these predictions instead of running a model.")
  private @Nullable Path predicted;

  @Option(names = "--json", description = "Print one JSON object, with fractions.")
  private boolean json;

  @Option(
      names = "--redaction",
      description =
          "Score redaction instead: the personal items wholly hidden, and the ordinary words lost.")
  private boolean redaction;

  @Option(
      names = "--personal",
      paramLabel = "LABEL",
      split = ",",
      description =
          "For --redaction: the labels of personal items. Default: all but places, organisations,"
              + " dates and the like.")
  private @Nullable List<String> personal;

  @Option(names = "--policies", description = "Compare all six policies.")
  private boolean policies;

  @Option(names = "--poleval", description = "Add PolEval 2018's exact, overlap and final scores.")
  private boolean polEval;

  @Option(
      names = "--errors",
      paramLabel = "PATH",
      description = "List every error by kind in this file, as tab-separated values.")
  private @Nullable Path errors;

  @Option(
      names = "--against",
      paramLabel = "PATH",
      description = "Compare with a second system's predictions, by a paired bootstrap.")
  private @Nullable Path against;

  @Option(
      names = "--samples",
      paramLabel = "N",
      description = "The bootstrap's resamples. Default: 10000.")
  private int samples = 10_000;

  @Option(names = "--seed", paramLabel = "N", description = "The bootstrap's seed. Default: 1.")
  private long seed = 1;

  @Mixin private final EngineOptions engine = new EngineOptions();
  @Mixin private final ReadingOptions reading = new ReadingOptions();

  @Option(
      names = "--read-alike",
      description = "Apply the reading options to predictions as well as to GOLD.")
  private boolean readAlike;

  @Parameters(paramLabel = "GOLD", description = "A file or folder of annotated documents.")
  private Path gold;

  EvaluateCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    checkCall();
    Overwrites.refuse(spec, "--errors", Streams.isStandard(errors) ? streams.outFile() : errors);
    if (redaction) {
      scoreRedaction();
      return 0;
    }
    ScoreReport report;
    List<String> warnings = new ArrayList<>();
    try (CorpusReader documents = open(gold, reading.get());
        PredictionFile own = predictions(predicted);
        PredictionFile rival = predictions(against);
        MistakeTable errorFile = mistakeTable();
        Progress progress =
            Progress.of(documents, streams, errors != null && mayScrollBy(errors))) {
      Scoring scoring = new Scoring(rival, errorFile);
      if (own != null) {
        scoreFile(documents, own, scoring, progress);
      } else {
        scoreModel(documents, scoring, progress);
      }
      if (scoring.documents() == 0) {
        streams.warn(documents.warnings());
        throw new NestnerException(Printable.of(gold + ": it holds no documents."));
      }
      report = scoring.report(samples, seed);
      warnings.addAll(documents.warnings());
      if (rival != null && scoring.documents() < FEW_DOCUMENTS) {
        warnings.add(
            Printable.of(
                "bootstraps over fewer than %s documents, which say little: 1 (%s)."
                    .formatted(FEW_DOCUMENTS, gold)));
      }
      Stream.of(own, rival)
          .filter(Objects::nonNull)
          .forEach(file -> warnings.addAll(file.warnings()));
      if (errorFile != null) {
        errorFile.commit();
      }
    }
    streams.print(json ? report.asJson() : report.asText(polEval));
    streams.warn(warnings);
    return 0;
  }

  private void scoreRedaction() throws IOException {
    RedactionScoring scoring = new RedactionScoring(personal);
    try (CorpusReader documents = open(gold, reading.get())) {
      try (Progress progress = Progress.of(documents, streams, false)) {
        if (predicted == null) {
          scoring.scoreRedactor(documents, engine, spec, progress);
        } else {
          ReadOptions options = readAlike ? reading.get() : reading.forOtherFiles();
          try (CorpusReader texts =
              CorpusReader.open(List.of(predicted), options.ignoreAnnotations(), streams.in())) {
            scoring.scoreFile(documents, texts, progress);
          }
        }
      }
      streams.warn(documents.warnings());
    }
    scoring.requireItems(gold);
    streams.print(json ? scoring.asJson() : scoring.asText());
    streams.warn(engine.unusedByRedactor());
  }

  private void checkCall() {
    require(redaction || personal == null, "--personal is for --redaction");
    require(
        !redaction || !(policies || polEval || errors != null || against != null),
        "--redaction takes none of --policies, --poleval, --errors and --against");
    require(
        predicted == null || !(engine.isAnyGiven() || policies),
        "--predicted runs no model, so it takes no model options");
    require(
        samples >= FEWEST_SAMPLES && samples <= MOST_SAMPLES,
        "--samples must be from " + FEWEST_SAMPLES + " to " + MOST_SAMPLES);
    require(
        against != null
            || Stream.of("--samples", "--seed")
                .noneMatch(spec.commandLine().getParseResult()::hasMatchedOption),
        "--samples and --seed are for --against");
    require(
        !json || errors == null || !Streams.isStandard(errors),
        "--json prints one object, so --errors needs a file");
    require(
        Stream.of(gold, predicted, against)
                .filter(path -> path != null && Streams.isStandard(path))
                .count()
            < 2,
        "Only one of the inputs can be standard input");
  }

  private void require(boolean condition, String problem) {
    if (!condition) {
      throw new ParameterException(spec.commandLine(), problem);
    }
  }

  private void scoreModel(CorpusReader documents, Scoring scoring, Progress progress) {
    try (Predictor predictor = engine.open()) {
      predictor.run(
          documents,
          new Sink<>() {
            @Override
            public void accept(Document document, List<Mention> mentions) throws IOException {
              score(document, mentions, policy -> predictor.find(document, policy));
            }

            /** Its mentions count as missed, so that scores stay comparable. */
            @Override
            public void skip(Document document, String message) throws IOException {
              score(document, List.of(), policy -> List.of());
            }

            private void score(
                Document gold, List<Mention> found, Function<Policy, List<Mention>> byPolicy)
                throws IOException {
              scoring.add(gold, gold.withMentions(found));
              for (Policy policy : policies ? Policy.values() : new Policy[0]) {
                scoring.add(policy, gold, byPolicy.apply(policy));
              }
            }
          },
          progress);
    }
  }

  private static void scoreFile(
      CorpusReader documents, PredictionFile own, Scoring scoring, Progress progress)
      throws IOException {
    for (Document document : documents) {
      Optional<Document> predictions = own.next(document);
      if (predictions.isPresent()) {
        scoring.add(document, predictions.get());
      }
      progress.advance();
    }
    own.finish();
  }

  private @Nullable MistakeTable mistakeTable() throws IOException {
    if (errors == null) {
      return null;
    }
    return Streams.isStandard(errors)
        ? MistakeTable.open(streams.writer())
        : MistakeTable.open(errors);
  }

  private static boolean mayScrollBy(Path output) {
    return Streams.isStandard(output) || (Files.exists(output) && !Files.isRegularFile(output));
  }

  private @Nullable PredictionFile predictions(@Nullable Path path) {
    return path == null
        ? null
        : new PredictionFile(open(path, readAlike ? reading.get() : reading.forOtherFiles()));
  }

  private CorpusReader open(Path path, ReadOptions options) {
    return CorpusReader.open(List.of(path), options.requireAnnotations(), streams.in());
  }
}

package org.nestner.cli.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.Backend;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.Precision;
import org.nestner.Recognizer;
import org.nestner.SentenceSplitting;
import org.nestner.corpus.Rules;
import org.nestner.redact.Redactor;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags of every command that runs a model. */
@SuppressWarnings("NullAway.Init") // picocli injects the specs.
final class EngineOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Spec private CommandSpec own;

  @Option(
      names = "--model",
      paramLabel = "NAME|DIR",
      description =
          "english (default), biomedical, genia, germeval, a model folder, or none for rules alone."
              + " Repeat it to run several.")
  private List<String> models = new ArrayList<>();

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "auto (default), cuda, simd or ejml.")
  private @Nullable Backend backend;

  @Option(
      names = "--precision",
      paramLabel = "NAME",
      description = "fp32, fp16 or int8. Default: the model's preference.")
  private @Nullable Precision precision;

  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each processor.")
  private @Nullable Integer threads;

  @Option(
      names = "--policy",
      paramLabel = "NAME",
      description =
          "outside-in, inside-out, intersection, union, probability or linear. Default: the"
              + " model's.")
  private @Nullable Policy policy;

  @Option(
      names = "--max-passes",
      paramLabel = "N",
      description = "Stop each tagger after N passes.")
  private @Nullable Integer maxPasses;

  @Option(
      names = "--min-score",
      paramLabel = "X",
      description = "Drop mentions that score below X, from 0 to 1.")
  private @Nullable Double minScore;

  @Option(
      names = "--sentences",
      paramLabel = "RULE",
      description = "Where sentences end: auto (default), lines or none.")
  private @Nullable SentenceSplitting sentences;

  @Option(
      names = "--verbatim",
      description =
          "Do not fold typography or join wrapped lines. An imported model then reads text as its"
              + " source library does.")
  private boolean verbatim;

  @Option(
      names = "--rules",
      paramLabel = "FILE",
      description =
          "Also find these phrases and regular expressions, from JSON Lines or CSV. It may be"
              + " repeated.")
  private List<Path> ruleFiles = new ArrayList<>();

  boolean isAnyGiven() {
    return own.options().stream()
        .anyMatch(
            option ->
                command.commandLine().getParseResult().hasMatchedOption(option.longestName()));
  }

  /** Checks every flag, then loads the rules and the models. */
  Predictor open() {
    Options options = options();
    Recognizer.Builder builder = builder();
    ruleFiles.forEach(file -> builder.source(rules(file)));
    try {
      return new Predictor(builder.build(), options);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(
          command.commandLine(), "--model none runs only rules, so it needs --rules", e);
    }
  }

  /** The models and rules of a redactor, which decodes in its own way. */
  Redactor.Builder redactor() {
    Options unused = options();
    return Redactors.builder(
        models, ruleFiles.stream().map(this::rules).toList(), backend, threads);
  }

  /** A warning for each flag that was given and that a redactor does not take. */
  List<String> unusedByRedactor() {
    return Stream.of(
            "--precision", "--policy", "--max-passes", "--min-score", "--sentences", "--verbatim")
        .filter(command.commandLine().getParseResult()::hasMatchedOption)
        .map(flag -> flag + " has no effect on redaction, which decodes so as to miss little.")
        .toList();
  }

  private Rules rules(Path file) {
    if (!Streams.isStandard(file)) {
      return Rules.read(file);
    }
    CommandLine.ParseResult call = command.commandLine().getParseResult();
    List<String> paths =
        call.matchedPositionals().stream().flatMap(each -> each.stringValues().stream()).toList();
    if (paths.contains("-") || (paths.isEmpty() && !call.hasMatchedOption("--text"))) {
      throw new ParameterException(
          command.commandLine(), "--rules - reads standard input, so give the texts as files");
    }
    return Rules.read(System.in);
  }

  private Options options() {
    Options options = Options.defaults().verbatim(verbatim);
    options = apply(options, "--policy", policy, Options::policy);
    options = apply(options, "--max-passes", maxPasses, Options::maxPasses);
    options = apply(options, "--min-score", minScore, Options::minScore);
    return apply(options, "--sentences", sentences, Options::sentences);
  }

  private Recognizer.Builder builder() {
    Recognizer.Builder builder = Recognizer.builder();
    models.forEach(builder::model);
    builder = apply(builder, "--backend", backend, Recognizer.Builder::backend);
    builder = apply(builder, "--precision", precision, Recognizer.Builder::precision);
    return apply(builder, "--threads", threads, Recognizer.Builder::threads);
  }

  private <T, V> T apply(T settings, String flag, @Nullable V value, BiFunction<T, V, T> setter) {
    try {
      return value == null ? settings : setter.apply(settings, value);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(
          command.commandLine(), "Invalid value for option '" + flag + "': " + e.getMessage());
    }
  }
}

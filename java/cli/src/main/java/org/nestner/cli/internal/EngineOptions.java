package org.nestner.cli.internal;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nestner.Backend;
import org.nestner.Mention;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.Precision;
import org.nestner.Recognizer;
import org.nestner.SentenceSplitting;
import org.nestner.corpus.Rules;
import org.nestner.internal.engine.Engine;
import org.nestner.internal.model.ModelFolder;
import picocli.CommandLine.Mixin;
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

  @Mixin private final ModelOption model = new ModelOption();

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
      description = "Also find these phrases and regular expressions, from JSON Lines or CSV.")
  private @Nullable Path rulesFile;

  boolean isAnyGiven() {
    return own.options().stream()
        .anyMatch(
            option ->
                command.commandLine().getParseResult().hasMatchedOption(option.longestName()));
  }

  Optional<String> modelHint() {
    return model.hint();
  }

  /**
   * Checks every flag, then loads the rules and the model.
   *
   * @param keepCrossing whether a mention stays even if it crosses a rule's
   * @param labelCheck is shown all labels that can come out
   */
  Predictor<List<Mention>> open(boolean keepCrossing, Consumer<List<String>> labelCheck) {
    Options options = options();
    Rules rules =
        rulesFile == null
            ? null
            : keepCrossing ? Rules.read(rulesFile).keepCrossing() : Rules.read(rulesFile);
    SortedSet<String> labels = new TreeSet<>(rules == null ? List.of() : rules.labels());
    Predictor<List<Mention>> predictor =
        model.isNone() ? withoutModel() : withModel(options, labels);
    try {
      labelCheck.accept(List.copyOf(labels));
    } catch (ParameterException e) {
      predictor.close();
      throw e;
    }
    return rules == null ? predictor : predictor.followedBy(rules::addTo, rules::addToWords);
  }

  private Predictor<List<Mention>> withModel(Options options, Set<String> labels) {
    Recognizer recognizer = builder().build();
    labels.addAll(recognizer.labels());
    return new Predictor<>(
        texts -> recognizer.recognizeAll(texts, options),
        words -> recognizer.recognizeAllWords(words, options),
        recognizer::close);
  }

  private Predictor<List<Mention>> withoutModel() {
    if (rulesFile == null) {
      throw new ParameterException(
          command.commandLine(), "--model none runs only rules, so it needs --rules");
    }
    return new Predictor<>(
        texts -> Collections.nCopies(texts.size(), List.of()),
        words -> Collections.nCopies(words.size(), List.of()),
        () -> {});
  }

  /** Like {@link #open}, but on the engine itself, since the public API has one policy a call. */
  Predictor<Engine.ByPolicy> openForAllPolicies() {
    Options options = options();
    if (rulesFile != null || model.isNone()) {
      throw new ParameterException(
          command.commandLine(),
          "--policies compares a model's own policies, so it takes no rules");
    }
    // The builder is what checks the flags.
    builder();
    Engine engine;
    try (ModelFolder folder = model.open()) {
      engine =
          Engine.open(
              folder,
              backend != null ? backend : Backend.AUTO,
              precision,
              threads != null ? threads : Runtime.getRuntime().availableProcessors());
    }
    return new Predictor<>(
        texts -> engine.recognizeTextsByPolicy(texts, options),
        words -> engine.recognizeWordsByPolicy(words, options),
        engine::close);
  }

  private Options options() {
    Options options = Options.defaults().verbatim(verbatim);
    options = apply(options, "--policy", policy, Options::policy);
    options = apply(options, "--max-passes", maxPasses, Options::maxPasses);
    options = apply(options, "--min-score", minScore, Options::minScore);
    return apply(options, "--sentences", sentences, Options::sentences);
  }

  private Recognizer.Builder builder() {
    Recognizer.Builder builder = model.builder();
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

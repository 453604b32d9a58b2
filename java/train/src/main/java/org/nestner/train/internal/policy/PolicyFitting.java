package org.nestner.train.internal.policy;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.nestner.Policy;
import org.nestner.internal.Names;
import org.nestner.internal.nesting.LinearSelector;
import org.nestner.internal.nesting.Policies;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.recipe.Recipe;

/** Fits the regression on training predictions, and every threshold for the best dev F1. */
public final class PolicyFitting {
  /** Hundredths, lowest first so that ties keep more mentions. The last one accepts nothing. */
  private static final double[] THRESHOLDS =
      DoubleStream.concat(
              IntStream.rangeClosed(0, 100).mapToDouble(i -> i / 100.0),
              DoubleStream.of(Policies.NEVER))
          .toArray();

  /** The {@code linear} policy has few weights, so about this many sentences are enough for it. */
  private static final int SAMPLE_SENTENCES = 3000;

  private static final double USUAL_THRESHOLD = 0.5;

  private PolicyFitting() {}

  /** The training sentences whose predictions the regression is fitted on. */
  public static List<Example> sample(List<Example> train) {
    int stride = Math.max(1, train.size() / SAMPLE_SENTENCES);
    return IntStream.iterate(0, i -> i < train.size(), i -> i + stride)
        .mapToObj(train::get)
        .toList();
  }

  /** Also reports each policy's dev score. */
  public static Policies fit(
      GradedCandidates train,
      GradedCandidates dev,
      int labels,
      Recipe.Export export,
      Consumer<String> log) {
    Policies policies = fit(train, dev, labels, export.policy(), export.fitThresholds());
    for (Policy policy : Policy.values()) {
      log.accept(
          "policy " + Names.of(policy) + ": dev " + dev.summary(c -> policies.accepts(policy, c)));
    }
    return policies;
  }

  static Policies fit(
      GradedCandidates train,
      GradedCandidates dev,
      int labels,
      Policy preferred,
      boolean fitThresholds) {
    LinearSelector linear = fitLinear(train, dev, labels);
    if (!fitThresholds) {
      return new Policies(
          preferred,
          USUAL_THRESHOLD,
          USUAL_THRESHOLD,
          new LinearSelector(labels, linear.weights(), USUAL_THRESHOLD));
    }
    Stream<Policies> choices =
        Arrays.stream(THRESHOLDS)
            .boxed()
            .flatMap(
                outer ->
                    Arrays.stream(THRESHOLDS)
                        .mapToObj(inner -> new Policies(preferred, outer, inner, linear)));
    return best(choices, choice -> dev.score(c -> choice.accepts(Policy.PROBABILITY, c)).f1());
  }

  private static LinearSelector fitLinear(
      GradedCandidates train, GradedCandidates dev, int labels) {
    LogisticRegression regression = new LogisticRegression(LinearSelector.featureCount(labels));
    for (GradedCandidates.Item item : train.items()) {
      regression.add(LinearSelector.features(item.candidate(), labels), item.right());
    }
    double[] weights = regression.fit();
    return best(
        Arrays.stream(THRESHOLDS)
            .mapToObj(threshold -> new LinearSelector(labels, weights, threshold)),
        choice -> dev.score(c -> choice.probability(c) >= choice.threshold()).f1());
  }

  /** The first choice with the highest merit. */
  private static <T> T best(Stream<T> choices, ToDoubleFunction<T> merit) {
    return choices
        .map(choice -> Map.entry(choice, merit.applyAsDouble(choice)))
        .reduce((first, second) -> second.getValue() > first.getValue() ? second : first)
        .orElseThrow()
        .getKey();
  }
}

package org.nestner.cli.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.nestner.Policy;
import org.nestner.corpus.Bootstrap;
import org.nestner.corpus.Evaluation;
import org.nestner.corpus.MistakeKind;
import org.nestner.corpus.PolEval;
import org.nestner.corpus.Score;
import org.nestner.internal.Names;
import org.nestner.internal.json.Json;
import org.nestner.io.internal.Printable;

/**
 * What {@code evaluate} prints.
 *
 * @param byPolicy empty unless policies were compared
 * @param bootstrap null unless there was a second system
 */
record ScoreReport(
    Evaluation evaluation, Map<Policy, Evaluation> byPolicy, Bootstrap.@Nullable Result bootstrap) {
  String asJson() {
    ObjectNode report =
        summary(evaluation)
            .put("nestedGold", evaluation.nested().gold())
            .put("documents", evaluation.documents());
    ObjectNode labels = report.putObject("byLabel");
    evaluation.byLabel().forEach((label, score) -> labels.set(label, json(score)));
    ObjectNode depths = report.putObject("byDepth");
    evaluation.byDepth().forEach((depth, score) -> depths.set(depth.toString(), json(score)));
    ObjectNode errors = report.putObject("errors");
    for (MistakeKind kind : MistakeKind.values()) {
      errors.put(Names.of(kind), evaluation.mistakes(kind));
    }
    ObjectNode polEval = report.putObject("poleval");
    polEval.set("exact", json(evaluation.polEval().exact()));
    polEval.set("overlap", json(evaluation.polEval().overlap()));
    polEval.put("final", evaluation.polEval().finalScore());
    byPolicy.forEach(
        (policy, scores) ->
            report.withObjectProperty("policies").set(Names.of(policy), summary(scores)));
    if (bootstrap != null) {
      report
          .putObject("bootstrap")
          .put("difference", bootstrap.difference())
          .put("low", bootstrap.low())
          .put("high", bootstrap.high())
          .put("p", bootstrap.pValue())
          .put("samples", bootstrap.samples())
          .set("against", json(bootstrap.second()));
    }
    return report + "\n";
  }

  String asText(boolean withPolEval) {
    StringJoiner sections = new StringJoiner("\n");
    sections.add(headline());
    sections.add(table("label", evaluation.byLabel(), Printable::line));
    sections.add(table("depth", evaluation.byDepth(), String::valueOf));
    sections.add(
        Arrays.stream(MistakeKind.values())
            .map(kind -> evaluation.mistakes(kind) + " " + Names.of(kind))
            .collect(Collectors.joining(", ", "errors: ", "\n")));
    if (withPolEval) {
      PolEval polEval = evaluation.polEval();
      sections.add(
          table(
                  "PolEval",
                  new TreeMap<>(Map.of("exact", polEval.exact(), "overlap", polEval.overlap())),
                  name -> name)
              + String.format(Locale.ROOT, "%-14s %22.2f\n", "final", 100 * polEval.finalScore()));
    }
    if (!byPolicy.isEmpty()) {
      Map<Policy, Score> scores = new EnumMap<>(Policy.class);
      byPolicy.forEach((policy, each) -> scores.put(policy, each.overall()));
      sections.add(table("policy", scores, Names::of));
    }
    if (bootstrap != null) {
      sections.add(
          String.format(
              Locale.ROOT,
              """
              against        %6.2f  (the other system's F)
              difference     %+6.2f  (95%% interval %+.2f to %+.2f)
              p              %6.4f  (two-sided, from %d resamples of %d documents)
              """,
              100 * bootstrap.second().f1(),
              100 * bootstrap.difference(),
              100 * bootstrap.low(),
              100 * bootstrap.high(),
              bootstrap.pValue(),
              bootstrap.samples(),
              evaluation.documents()));
    }
    return sections.toString();
  }

  private String headline() {
    Score score = evaluation.overall();
    Score nested = evaluation.nested();
    return String.format(
        Locale.ROOT,
        """
        precision      %6.2f  (%d of %d predicted)
        recall         %6.2f  (%d of %d gold)
        F1             %6.2f
        nested recall  %6.2f  (%d of %d inside another)
        """,
        100 * score.precision(),
        score.correct(),
        score.predicted(),
        100 * score.recall(),
        score.correct(),
        score.gold(),
        100 * score.f1(),
        100 * nested.recall(),
        nested.correct(),
        nested.gold());
  }

  private static <K> String table(String heading, Map<K, Score> rows, Function<K, String> name) {
    String first =
        "%-"
            + rows.keySet().stream().map(name).mapToInt(String::length).reduce(14, Math::max)
            + "s";
    String header = first + " %6s %7s %7s %8s %10s %7s\n";
    StringBuilder table =
        new StringBuilder(header.formatted(heading, "P", "R", "F", "correct", "predicted", "gold"));
    rows.forEach(
        (key, score) ->
            table.append(
                String.format(
                    Locale.ROOT,
                    first + " %6.2f %7.2f %7.2f %8d %10d %7d\n",
                    name.apply(key),
                    100 * score.precision(),
                    100 * score.recall(),
                    100 * score.f1(),
                    score.correct(),
                    score.predicted(),
                    score.gold())));
    return table.toString();
  }

  private static ObjectNode summary(Evaluation evaluation) {
    return json(evaluation.overall()).put("nestedRecall", evaluation.nested().recall());
  }

  private static ObjectNode json(Score score) {
    return Json.object()
        .put("precision", score.precision())
        .put("recall", score.recall())
        .put("f1", score.f1())
        .put("correct", score.correct())
        .put("predicted", score.predicted())
        .put("gold", score.gold());
  }
}

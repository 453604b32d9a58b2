package org.nestner.cli.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.Annotation;
import org.nestner.corpus.internal.Document;
import org.nestner.corpus.internal.DocumentReader;
import org.nestner.corpus.internal.Evaluation;
import org.nestner.corpus.internal.Input;
import org.nestner.corpus.internal.InputException;
import org.nestner.corpus.internal.Score;
import org.nestner.internal.json.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "evaluate",
    description = "Scores a model, or a file of predictions, against gold mentions.")
@SuppressWarnings("NullAway.Init") // picocli injects the spec and the required path.
final class EvaluateCommand implements Callable<Integer> {
  private final Streams streams;

  @Spec private CommandSpec spec;

  @Option(
      names = "--predicted",
      paramLabel = "PATH",
      description = "Score these predictions instead of running a model.")
  private @Nullable Path predicted;

  @Option(names = "--json", description = "Print one JSON object, with fractions.")
  private boolean json;

  @Mixin private final EngineOptions engine = new EngineOptions();

  @Parameters(paramLabel = "GOLD", description = "A file or folder of annotated documents.")
  private Path gold;

  EvaluateCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    Evaluation evaluation = new Evaluation();
    if (predicted == null) {
      Consumer<DocumentReader.Sink> source = annotated(gold);
      try (Predictor predictor = engine.open()) {
        predictor.run(
            source,
            (document, mentions) ->
                evaluation.add(
                    document.annotations(), mentions.stream().map(Annotation::of).toList()));
      }
    } else if (engine.isAnyGiven()) {
      throw new ParameterException(
          spec.commandLine(), "--predicted runs no model, so it takes no model options");
    } else {
      evaluation.addPaired(readAll(gold), readAll(predicted));
    }
    if (evaluation.documents() == 0) {
      throw new InputException(gold.toString(), "it holds no documents");
    }
    streams.print(json ? asJson(evaluation) : asText(evaluation));
    return 0;
  }

  private Consumer<DocumentReader.Sink> annotated(Path path) {
    List<Input> inputs = Input.of(List.of(path), streams.in());
    return sink -> new DocumentReader(null, true).read(inputs, sink);
  }

  private List<Document> readAll(Path path) {
    List<Document> documents = new ArrayList<>();
    annotated(path).accept(documents::add);
    return documents;
  }

  private static String asJson(Evaluation evaluation) {
    Score score = evaluation.overall();
    ObjectNode report =
        Json.object()
            .put("precision", score.precision())
            .put("recall", score.recall())
            .put("f1", score.f1())
            .put("nestedRecall", evaluation.nested().recall())
            .put("correct", score.correct())
            .put("predicted", score.predicted())
            .put("gold", score.gold())
            .put("nestedGold", evaluation.nested().gold())
            .put("documents", evaluation.documents());
    return report + "\n";
  }

  private static String asText(Evaluation evaluation) {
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
}

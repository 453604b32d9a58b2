package org.nestner.internal.network.gliner;

import java.util.List;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.network.LayerLoader;

/**
 * GLiNER's markerV0 head: {@code out(relu([start(first); end(last)])) . label(l)}, where each name
 * is a network of two layers.
 *
 * <p>The first layer of {@code out} is the sum of a half for the first word and a half for the
 * last, so each is computed once a word and not once a span. Its second layer is applied,
 * transposed, to the labels. For 10 labels that leaves a sixteenth of the work on spans.
 */
final class SpanScorer implements Scorer {
  private record Layer(Dense dense, Activation activation) {}

  private final int longest;
  private final List<Layer> starts;
  private final List<Layer> ends;
  private final List<Layer> labels;

  SpanScorer(GlinerConfig config, LayerLoader loader) {
    int width = config.width();
    int hidden = 4 * width;
    longest = config.longestSpan();
    Matrix first = loader.matrix("out.0.weight", hidden, 2 * width);
    Dense ofStart = loader.dense(first.columnRange(0, width), loader.vector("out.0.bias", hidden));
    Dense ofEnd = loader.dense(first.columnRange(width, 2 * width), new float[hidden]);
    Matrix second =
        Matrix.stack(
            List.of(
                loader.matrix("out.3.weight", width, hidden).transposed(),
                Matrix.row(loader.vector("out.3.bias", width))));
    Dense ofLabel = loader.dense(second, new float[hidden + 1]);
    starts = layers(loader, "start", width, Activation.RELU, ofStart);
    ends = layers(loader, "end", width, Activation.RELU, ofEnd);
    labels = layers(loader, "label", width, Activation.NONE, ofLabel);
  }

  @Override
  public Tensor prepareLabels(Workspace workspace, Tensor vectors) {
    return run(workspace, vectors, labels);
  }

  @Override
  public Matrix score(Workspace workspace, Tensor words, Tensor prepared, Sequences windows) {
    try (Tensor first = run(workspace, words, starts);
        Tensor last = run(workspace, words, ends);
        Tensor scores = workspace.spanScores(first, last, prepared, longest, windows)) {
      return workspace.download(scores);
    }
  }

  @Override
  public void spansAbove(float limit, Matrix scores, int from, int to, Sink sink) {
    for (int first = from; first < to; first++) {
      for (int last = first; last < Math.min(to, first + longest); last++) {
        for (int label = 0; label < scores.columns() / longest; label++) {
          float logit = logit(scores, first, last, label);
          if (logit > limit) {
            sink.accept(first, last, label, logit);
          }
        }
      }
    }
  }

  @Override
  public float logit(Matrix scores, int first, int last, int label) {
    return scores.get(first, (last - first) * (scores.columns() / longest) + label);
  }

  private static List<Layer> layers(
      LayerLoader loader, String name, int width, Activation after, Dense third) {
    return List.of(
        new Layer(loader.dense(name + ".0", width, 4 * width), Activation.RELU),
        new Layer(loader.dense(name + ".3", 4 * width, width), after),
        new Layer(third, Activation.NONE));
  }

  private static Tensor run(Workspace workspace, Tensor input, List<Layer> layers) {
    Tensor values = workspace.linear(input, layers.get(0).dense(), layers.get(0).activation());
    for (Layer layer : layers.subList(1, layers.size())) {
      try (Tensor below = values) {
        values = workspace.linear(below, layer.dense(), layer.activation());
      }
    }
    return values;
  }
}

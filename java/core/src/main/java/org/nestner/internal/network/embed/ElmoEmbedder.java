package org.nestner.internal.network.embed;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.nestner.internal.backend.Formula;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.WordBatch;

/** Gives each word ELMo's layers, each as its forward and then its backward half. */
final class ElmoEmbedder implements Embedder {
  private final ElmoConfig config;
  private final ElmoWords words;
  private final List<List<ProjectedLstm>> directions;
  private final List<Tensor> mix = new ArrayList<>();

  ElmoEmbedder(ElmoConfig config, LayerLoader loader) {
    this.config = config;
    words = new ElmoWords(config, loader);
    directions =
        Stream.of(false, true)
            .map(
                backward ->
                    IntStream.range(0, config.layers())
                        .mapToObj(
                            layer ->
                                new ProjectedLstm(
                                    config,
                                    backward,
                                    loader.under(ElmoConfig.cell(layer, backward))))
                        .toList())
            .toList();
    for (double weight : config.mix()) {
      float[] row = new float[config.state()];
      Arrays.fill(row, (float) weight);
      mix.add(loader.device().constant(Matrix.row(row)));
    }
  }

  @Override
  public boolean isContextual() {
    return true;
  }

  @Override
  public List<Lookup> embed(Workspace workspace, WordBatch batch) {
    WordBatch.Fenced fenced = batch.between(ElmoWords.SENTENCE_START, ElmoWords.SENTENCE_END);
    WordBatch.Rows distinct = fenced.batch().distinct();
    Tensor encoded;
    try (Tensor eachOnce = words.encode(workspace, distinct.batch().words())) {
      encoded =
          workspace.gather(List.of(Lookup.of(eachOnce, RowLists.single(distinct.rowOfWord()))));
    }
    List<Lookup> lookups = new ArrayList<>();
    for (int direction = 0; direction < directions.size(); direction++) {
      List<Tensor> layers =
          layers(workspace, directions.get(direction), encoded, fenced.batch().sentences());
      for (int layer = 0; layer < layers.size(); layer++) {
        Tensor states =
            mix.isEmpty()
                ? layers.get(layer)
                : weighted(workspace, layers.get(layer), mix.get(layer));
        lookups.add(
            Lookup.of(states, fenced.inner())
                .shifted(config.state() * (direction + (mix.isEmpty() ? 2 * layer : 0))));
      }
    }
    return lookups;
  }

  /** From the second on, a layer's input is added to its output. */
  private static List<Tensor> layers(
      Workspace workspace, List<ProjectedLstm> stack, Tensor encoded, Sequences sentences) {
    List<Tensor> layers = new ArrayList<>(List.of(encoded));
    for (ProjectedLstm lstm : stack) {
      Tensor input = layers.get(layers.size() - 1);
      Tensor states = lstm.run(workspace, input, sentences);
      layers.add(layers.size() == 1 ? states : workspace.combine(Formula.SUM, states, input));
    }
    return layers;
  }

  private static Tensor weighted(Workspace workspace, Tensor states, Tensor weight) {
    try (Tensor weights =
        workspace.gather(List.of(Lookup.of(weight, RowLists.single(new int[states.rows()]))))) {
      return workspace.combine(Formula.PRODUCT, states, weights);
    }
  }
}

package org.nestner.internal.network.bilstm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.LstmLayer;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.embed.Embedder;
import org.nestner.internal.network.embed.EmbedderConfig;

/**
 * One tagger: embeddings and seen-tag bits, into stacked BiLSTMs, a linear layer and a CRF.
 *
 * <p>The first layer's input product is split. The embeddings' share is computed once a batch; the
 * bits' share is a sum of a few weight columns, gathered each pass.
 */
final class BiLstmTagger {
  private record Layer(Dense input, Lstm recurrence) {}

  private final BiLstmConfig config;
  private final TagSet tags;
  private final List<Embedder> embedders = new ArrayList<>();
  private final List<Layer> layers = new ArrayList<>();
  private final Tensor seenTagGates;
  private final Dense output;
  private final Crf crf;

  BiLstmTagger(BiLstmConfig config, TagSet tags, LayerLoader loader) {
    this.config = config;
    this.tags = tags;
    for (EmbedderConfig embedder : config.embedders()) {
      embedders.add(embedder.load(loader.under("embedders." + embedders.size() + ".")));
    }
    int width = config.embeddingWidth();
    int inputs = width + SeenTags.bits(tags);
    int hidden = config.hidden();
    LayerLoader stack = loader.under("lstm.");
    LstmLayer first = stack.lstm(0, inputs, hidden, Lstm.Directions.BOTH);
    Dense embeddingShare = loader.dense(first.input().columnRange(0, width), first.bias());
    layers.add(new Layer(embeddingShare, first.recurrence()));
    seenTagGates = loader.device().constant(first.input().columnRange(width, inputs).transposed());
    for (int index = 1; index < config.layers(); index++) {
      LstmLayer layer = stack.lstm(index, 2 * hidden, hidden, Lstm.Directions.BOTH);
      layers.add(new Layer(loader.dense(layer.input(), layer.bias()), layer.recurrence()));
    }
    output = loader.exact().dense("output", 2 * hidden, tags.size());
    crf = loader.crf("crf", tags);
  }

  boolean isContextual() {
    return embedders.stream().anyMatch(Embedder::isContextual);
  }

  Network.Tagger prepare(Workspace workspace, Sequences sentences, WordBatch.Rows rows) {
    Tensor wordGates;
    try (Tensor embeddings = embed(workspace, rows.batch())) {
      wordGates = workspace.linear(embeddings, layers.get(0).input(), Activation.NONE);
    }
    return new Network.Tagger() {
      @Override
      public Tensor emissions(Pass pass) {
        int[] gateRows = pass.rowsIn(sentences);
        Arrays.setAll(gateRows, i -> rows.rowOfWord()[gateRows[i]]);
        List<Lookup> shares =
            List.of(
                Lookup.of(wordGates, RowLists.single(gateRows)),
                Lookup.of(seenTagGates, SeenTags.of(pass, tags)));
        return runLayers(workspace, workspace.gather(shares), pass.sentences());
      }

      @Override
      public Crf crf() {
        return crf;
      }
    };
  }

  private Tensor embed(Workspace workspace, WordBatch batch) {
    List<Lookup> lookups = new ArrayList<>();
    int column = 0;
    for (int i = 0; i < embedders.size(); i++) {
      for (Lookup lookup : embedders.get(i).embed(workspace, batch)) {
        lookups.add(lookup.shifted(column));
      }
      column += config.embedders().get(i).width();
    }
    return workspace.gather(lookups);
  }

  private Tensor runLayers(Workspace workspace, Tensor firstGates, Sequences sentences) {
    Tensor current = firstGates;
    for (int i = 0; i < layers.size(); i++) {
      Dense next = i + 1 < layers.size() ? layers.get(i + 1).input() : output;
      try (Tensor states = workspace.lstm(current, layers.get(i).recurrence(), sentences)) {
        current.close();
        current = workspace.linear(states, next, Activation.NONE);
      }
    }
    return current;
  }
}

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
import org.nestner.internal.network.LstmStack;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.internal.network.embed.EmbedderStack;

/**
 * One tagger: embeddings and seen-tag bits, into stacked BiLSTMs, a linear layer and a CRF.
 *
 * <p>The first layer's input product is split. The embeddings' share is computed once a batch; the
 * bits' share is a sum of a few weight columns, gathered each pass.
 */
final class BiLstmTagger {
  private final TagSet tags;
  private final EmbedderStack embedders;
  private final Dense embeddingShare;
  private final LstmStack layers;
  private final Tensor seenTagGates;
  private final Dense output;
  private final Crf crf;

  BiLstmTagger(BiLstmConfig config, TagSet tags, LayerLoader loader) {
    this.tags = tags;
    embedders = new EmbedderStack(config.embedders(), EmbedderConfig::isTrained, loader);
    int width = config.embeddingWidth();
    int inputs = width + SeenTags.bits(tags);
    int hidden = config.hidden();
    LayerLoader stack = loader.under("lstm.");
    LstmLayer first = stack.lstm(0, inputs, hidden, Lstm.Directions.BOTH);
    embeddingShare = loader.dense(first.input().columnRange(0, width), first.bias());
    seenTagGates = loader.device().constant(first.input().columnRange(width, inputs).transposed());
    layers = new LstmStack(first.recurrence(), config.layers(), stack);
    output = loader.exact().dense("output", 2 * hidden, tags.size());
    crf = loader.crf("crf", tags);
  }

  boolean isContextual() {
    return embedders.isContextual();
  }

  /** Gets ready for a batch, given the lookups of the frozen embedders. */
  Network.Tagger prepare(
      Workspace workspace, Sequences sentences, WordBatch.Rows rows, List<Lookup> frozen) {
    List<Lookup> features = new ArrayList<>(frozen);
    features.addAll(embedders.embed(workspace, rows.batch()));
    Tensor wordGates;
    try (Tensor embeddings = workspace.gather(features)) {
      wordGates = workspace.linear(embeddings, embeddingShare, Activation.NONE);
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
        try (Tensor states = layers.run(workspace, workspace.gather(shares), pass.sentences())) {
          return workspace.linear(states, output, Activation.NONE);
        }
      }

      @Override
      public Crf crf() {
        return crf;
      }
    };
  }
}

package org.nestner.internal.network.bilstm;

import java.util.Arrays;
import java.util.List;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.LstmLayer;
import org.nestner.internal.network.LstmStack;
import org.nestner.internal.network.WordRows;
import org.nestner.internal.network.crf.CrfNetwork;

/**
 * One tagger: each word's features and seen-tag bits, into stacked BiLSTMs, a linear layer and a
 * CRF.
 *
 * <p>The first layer's input product is split. The features' share is computed once for all passes;
 * the bits' share is a sum of a few weight columns, added each pass.
 */
final class BiLstmTagger {
  private final TagSet tags;
  private final Dense featureShare;
  private final LstmStack layers;
  private final Tensor seenTagGates;
  private final Dense output;
  private final Crf crf;

  BiLstmTagger(int features, int hidden, int layerCount, TagSet tags, LayerLoader loader) {
    this.tags = tags;
    int inputs = features + SeenTags.bits(tags);
    LayerLoader stack = loader.under("lstm.");
    LstmLayer first = stack.lstm(0, inputs, hidden, Lstm.Directions.BOTH);
    featureShare = loader.dense(first.input().columnRange(0, features), first.bias());
    seenTagGates =
        loader.device().constant(first.input().columnRange(features, inputs).transposed());
    layers = new LstmStack(first.recurrence(), layerCount, stack);
    output = loader.exact().dense("output", 2 * hidden, tags.size());
    crf = loader.crf("crf", tags);
  }

  /** The features' share of the gate inputs. */
  Tensor wordGates(Workspace workspace, Tensor features) {
    return workspace.linear(features, featureShare, Activation.NONE);
  }

  /** Gets ready for passes over a batch, whose words are numbered by {@code rowOfWord}. */
  CrfNetwork.Tagger prepare(
      Workspace workspace, Sequences sentences, WordRows wordGates, int[] rowOfWord) {
    return new CrfNetwork.Tagger() {
      @Override
      public Tensor emissions(Pass pass) {
        int[] words = pass.rowsIn(sentences);
        Arrays.setAll(words, i -> rowOfWord[words[i]]);
        List<Lookup> shares = wordGates.lookups(words);
        shares.add(Lookup.of(seenTagGates, SeenTags.of(pass, tags)));
        try (Tensor states = layers.run(workspace, shares, pass.sentences())) {
          return workspace.linear(states, output, Activation.NONE);
        }
      }

      @Override
      public Crf crf() {
        return crf;
      }

      @Override
      public void finish() {
        wordGates.parts().forEach(Tensor::close);
      }
    };
  }
}

package org.nestner.internal.network.span;

import java.util.List;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.network.Decoding;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.LstmLayer;
import org.nestner.internal.network.LstmStack;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.ScoredSpan;
import org.nestner.internal.network.Window;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.Workspaces;
import org.nestner.internal.network.bilstm.BiLstmNetwork;
import org.nestner.internal.network.embed.Casing;
import org.nestner.internal.network.embed.EmbedderStack;

/**
 * A BiLSTM trunk reads a sentence once. A linear layer says which words may start, end and lie in a
 * mention, and a small classifier labels the few spans that this leaves.
 */
final class SpanNetwork implements Network {
  /** Bounds the memory for a batch in which nearly every span is a candidate. */
  private static final int CANDIDATES_AT_ONCE = 2048;

  private final SpanConfig config;
  private final EmbedderStack embedders;
  private final boolean isContextual;
  private final Casing casing;
  private final Dense trunkInput;
  private final LstmStack trunk;
  private final Dense boundaries;
  private final Tensor lengths;
  private final Dense hidden;
  private final Dense classes;

  SpanNetwork(SpanConfig config, LayerLoader loader) {
    this.config = config;
    embedders = new EmbedderStack(config.embedders(), embedder -> true, loader);
    isContextual = embedders.isContextual();
    casing = embedders.casing();
    LayerLoader stack = loader.under(SpanConfig.TRUNK);
    LstmLayer first = stack.lstm(0, config.embeddingWidth(), config.hidden(), Lstm.Directions.BOTH);
    trunkInput = loader.dense(first.input(), first.bias());
    trunk = new LstmStack(first.recurrence(), config.layers(), stack);
    boundaries =
        loader.dense(SpanConfig.BOUNDARIES, 2 * config.hidden(), Candidates.BOUNDARY_SCORES);
    lengths =
        loader
            .device()
            .constant(
                loader.matrix(SpanConfig.LENGTHS, SpanConfig.LENGTH_ROWS, SpanConfig.LENGTH_WIDTH));
    hidden = loader.dense(SpanConfig.HIDDEN, config.spanWidth(), config.spanHidden());
    classes =
        loader.exact().dense(SpanConfig.CLASSES, config.spanHidden(), config.classes().count());
  }

  @Override
  public List<List<ScoredSpan>> find(WordBatch batch, Decoding decoding, Workspaces workspaces) {
    Workspace workspace = workspaces.main();
    WordBatch respelled = casing.respell(batch);
    WordBatch.Rows words = isContextual ? respelled.each() : respelled.distinct();
    Tensor embeddings = workspace.gather(embedders.embed(workspace, words.batch()));
    Tensor states;
    try (Tensor gates = workspace.linear(embeddings, trunkInput, Activation.NONE)) {
      Lookup ofEachWord = Lookup.of(gates, RowLists.single(words.rowOfWord()));
      states = trunk.run(workspace, List.of(ofEachWord), batch.sentences());
    }
    Candidates candidates =
        Candidates.of(
            workspace.download(workspace.linear(states, boundaries, Activation.NONE)),
            batch.sentences(),
            config.longestSpan());
    SpanDecoder decoder = new SpanDecoder(config, decoding.options());
    for (int from = 0; from < candidates.count(); from += CANDIDATES_AT_ONCE) {
      int to = Math.min(candidates.count(), from + CANDIDATES_AT_ONCE);
      Candidates.Rows rows = candidates.rows(from, to, words.rowOfWord());
      decoder.add(candidates, from, classify(workspace, rows, states, embeddings));
    }
    return decoder.mentions(batch.sentences());
  }

  @Override
  public List<Window> windows(List<String> words) {
    return BiLstmNetwork.windows(words.size());
  }

  @Override
  public boolean knows(String word) {
    return embedders.knows(word);
  }

  private Matrix classify(
      Workspace workspace, Candidates.Rows rows, Tensor states, Tensor embeddings) {
    List<Lookup> parts =
        List.of(
            Lookup.of(states, rows.firsts()),
            Lookup.of(states, rows.lasts()).shifted(states.width()),
            Lookup.of(embeddings, rows.words()).shifted(2 * states.width()),
            Lookup.of(lengths, rows.lengths()).shifted(2 * states.width() + embeddings.width()));
    try (Tensor features = workspace.gather(parts);
        Tensor inner = workspace.linear(features, hidden, Activation.RELU);
        Tensor scores = workspace.linear(inner, classes, Activation.NONE)) {
      return workspace.download(scores);
    }
  }
}

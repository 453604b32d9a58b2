package org.nestner.internal.network.bilstm;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.LstmLayer;
import org.nestner.internal.network.LstmStack;
import org.nestner.internal.network.Window;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.WordCache;
import org.nestner.internal.network.WordRows;
import org.nestner.internal.network.crf.CrfNetwork;
import org.nestner.internal.network.embed.Casing;
import org.nestner.internal.network.embed.EmbedderStack;

/**
 * One BiLSTM trunk that reads a sentence once, and a light iterative head for each direction.
 *
 * <p>A linear layer narrows the trunk's states to a summary that both heads read. Without it, the
 * heads' input products would cost more than the trunk itself.
 */
final class CompactNetwork implements CrfNetwork {
  private final TagSet tags;
  private final EmbedderStack embedders;
  private final Casing casing;
  private final Dense trunkInput;
  private final LstmStack trunk;
  private final Dense summary;
  private final List<BiLstmTagger> heads = new ArrayList<>();
  private final @Nullable WordCache cache;

  CompactNetwork(CompactConfig config, TagSet tags, LayerLoader loader) {
    this.tags = tags;
    embedders = new EmbedderStack(config.embedders(), embedder -> true, loader);
    casing = embedders.casing();
    LayerLoader stack = loader.under(CompactConfig.TRUNK);
    LstmLayer first = stack.lstm(0, config.embeddingWidth(), config.hidden(), Lstm.Directions.BOTH);
    trunkInput = loader.dense(first.input(), first.bias());
    trunk = new LstmStack(first.recurrence(), config.layers(), stack);
    summary = loader.dense(CompactConfig.SUMMARY, 2 * config.hidden(), config.summary());
    for (Direction direction : Direction.values()) {
      LayerLoader own = loader.under(direction.tensorPrefix());
      heads.add(new BiLstmTagger(config.summary(), config.headHidden(), 1, tags, own));
    }
    cache = embedders.isContextual() ? null : new WordCache(loader.device(), trunkInput.outputs());
  }

  @Override
  public TagSet tags() {
    return tags;
  }

  @Override
  public boolean knows(String word) {
    return embedders.knows(word);
  }

  @Override
  public List<Window> windows(List<String> words) {
    return BiLstmNetwork.windows(words.size());
  }

  @Override
  public void forgetWords() {
    if (cache != null) {
      cache.clear();
    }
  }

  @Override
  public Encoding encode(Workspace workspace, WordBatch batch) {
    Tensor summaries;
    try (Tensor states = trunkStates(workspace, casing.respell(batch))) {
      summaries = workspace.linear(states, summary, Activation.NONE);
    }
    workspace.await();
    return (index, own) -> {
      BiLstmTagger head = heads.get(index);
      WordRows gates = WordRows.of(head.wordGates(own, summaries));
      return head.prepare(own, batch.sentences(), gates, gates.places());
    };
  }

  private Tensor trunkStates(Workspace workspace, WordBatch batch) {
    if (cache == null) {
      return trunk.run(workspace, wordGates(workspace, batch), batch.sentences());
    }
    WordBatch.Rows distinct = batch.distinct();
    WordRows gates =
        cache.rowsOf(
            workspace,
            distinct.batch().words(),
            missing -> wordGates(workspace, WordBatch.of(List.of(missing))));
    Tensor states = trunk.run(workspace, gates.lookups(distinct.rowOfWord()), batch.sentences());
    gates.parts().forEach(Tensor::close);
    return states;
  }

  private Tensor wordGates(Workspace workspace, WordBatch batch) {
    try (Tensor embeddings = workspace.gather(embedders.embed(workspace, batch))) {
      return workspace.linear(embeddings, trunkInput, Activation.NONE);
    }
  }
}

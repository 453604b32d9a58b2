package org.nestner.internal.network.bilstm;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.Window;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.WordCache;
import org.nestner.internal.network.WordRows;
import org.nestner.internal.network.crf.CrfNetwork;
import org.nestner.internal.network.embed.Casing;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.internal.network.embed.EmbedderStack;

/** An outside-in and an inside-out tagger, over frozen embedders that they share. */
public final class BiLstmNetwork implements CrfNetwork {
  // An LSTM reads any length; windows only bound the memory that one sentence takes.
  private static final int WINDOW_WORDS = 512;
  private static final int WINDOW_OVERLAP = 128;

  private final TagSet tags;
  private final EmbedderStack frozen;
  private final Casing casing;
  private final boolean contextual;
  private final List<EmbedderStack> trained = new ArrayList<>();
  private final List<BiLstmTagger> taggers = new ArrayList<>();
  private final List<WordCache> caches = new ArrayList<>();

  BiLstmNetwork(BiLstmConfig config, TagSet tags, LayerLoader loader) {
    this.tags = tags;
    frozen = new EmbedderStack(config.embedders(), embedder -> !embedder.isTrained(), loader);
    casing = frozen.casing();
    for (Direction direction : Direction.values()) {
      LayerLoader own = loader.under(direction.tensorPrefix());
      trained.add(new EmbedderStack(config.embedders(), EmbedderConfig::isTrained, own));
      taggers.add(
          new BiLstmTagger(config.embeddingWidth(), config.hidden(), config.layers(), tags, own));
    }
    contextual = frozen.isContextual() || trained.get(0).isContextual();
    while (!contextual && caches.size() < taggers.size()) {
      caches.add(new WordCache(loader.device(), 2 * Lstm.GATES * config.hidden()));
    }
  }

  @Override
  public TagSet tags() {
    return tags;
  }

  @Override
  public boolean knows(String word) {
    return frozen.knows(word) || trained.get(0).knows(word);
  }

  @Override
  public List<Window> windows(List<String> words) {
    return windows(words.size());
  }

  /** The windows of a sentence with this many words. */
  public static List<Window> windows(int length) {
    return Window.over(length, WINDOW_WORDS, WINDOW_OVERLAP);
  }

  @Override
  public void forgetWords() {
    caches.forEach(WordCache::clear);
  }

  @Override
  public Encoding encode(Workspace workspace, WordBatch written) {
    WordBatch batch = casing.respell(written);
    return contextual ? encodeInContext(workspace, batch) : encodeByWord(batch);
  }

  private Encoding encodeInContext(Workspace workspace, WordBatch batch) {
    List<Lookup> shared = frozen.embed(workspace, batch);
    workspace.await();
    return (index, own) -> {
      WordRows gates = WordRows.of(wordGates(index, own, batch, shared));
      return taggers.get(index).prepare(own, batch.sentences(), gates, gates.places());
    };
  }

  private Encoding encodeByWord(WordBatch batch) {
    WordBatch.Rows distinct = batch.distinct();
    return (index, own) -> {
      Function<List<String>, Tensor> compute =
          words -> {
            WordBatch missing = WordBatch.of(List.of(words));
            return wordGates(index, own, missing, frozen.embed(own, missing));
          };
      WordRows gates = caches.get(index).rowsOf(own, distinct.batch().words(), compute);
      return taggers.get(index).prepare(own, batch.sentences(), gates, distinct.rowOfWord());
    };
  }

  private Tensor wordGates(int tagger, Workspace workspace, WordBatch batch, List<Lookup> shared) {
    List<Lookup> features = new ArrayList<>(shared);
    features.addAll(trained.get(tagger).embed(workspace, batch));
    try (Tensor embeddings = workspace.gather(features)) {
      return taggers.get(tagger).wordGates(workspace, embeddings);
    }
  }
}

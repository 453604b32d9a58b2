package org.nestner.internal.network.bilstm;

import java.util.ArrayList;
import java.util.List;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.Window;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.embed.EmbedderStack;

/** An outside-in and an inside-out tagger, over frozen embedders that they share. */
public final class BiLstmNetwork implements Network {
  // An LSTM reads any length; windows only bound the memory that one sentence takes.
  private static final int WINDOW_WORDS = 512;
  private static final int WINDOW_OVERLAP = 128;

  private final TagSet tags;
  private final EmbedderStack frozen;
  private final boolean contextual;
  private final List<BiLstmTagger> taggers = new ArrayList<>();

  BiLstmNetwork(BiLstmConfig config, TagSet tags, LayerLoader loader) {
    this.tags = tags;
    frozen = new EmbedderStack(config.embedders(), embedder -> !embedder.isTrained(), loader);
    for (Direction direction : Direction.values()) {
      taggers.add(new BiLstmTagger(config, tags, loader.under(direction.tensorPrefix())));
    }
    contextual = frozen.isContextual() || taggers.get(0).isContextual();
  }

  @Override
  public TagSet tags() {
    return tags;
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
  public Encoding encode(Workspace workspace, WordBatch batch) {
    WordBatch.Rows rows = contextual ? batch.inContext() : batch.distinct();
    List<Lookup> shared = frozen.embed(workspace, rows.batch());
    if (!shared.isEmpty()) {
      workspace.await();
    }
    return (tagger, own) -> taggers.get(tagger).prepare(own, batch.sentences(), rows, shared);
  }
}

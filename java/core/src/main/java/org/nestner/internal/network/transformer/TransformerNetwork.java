package org.nestner.internal.network.transformer;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.LayerNorm;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.nesting.Span;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.Window;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.crf.CrfNetwork;
import org.nestner.internal.text.Splitter;
import org.nestner.internal.tokenizer.TokenizerSplitter;

/**
 * One tagger over an encoder. With feedback it finds mentions in whatever order it has learned: the
 * layers below the tag layer run once a batch, and each pass adds the tags of all mentions found so
 * far and runs the rest. Without feedback it is flat, and makes one pass.
 */
final class TransformerNetwork implements CrfNetwork {
  private static final int PROSE_PIECES = 128;

  /** What turns the last states of a word's pieces into its tag. */
  record Head(TagSet tags, Pooling pooling, @Nullable Hidden hidden, Dense scores, Crf crf) {
    Tensor score(Workspace workspace, Tensor words) {
      if (hidden == null) {
        return workspace.linear(words, scores, Activation.NONE);
      }
      try (Tensor changed = workspace.linear(words, hidden.weights(), hidden.activation());
          Tensor normed = workspace.addLayerNorm(changed, null, hidden.norm())) {
        return workspace.linear(normed, scores, Activation.NONE);
      }
    }
  }

  /** A layer that a head may have below its scores. */
  record Hidden(Dense weights, Activation activation, LayerNorm norm) {}

  /** The embeddings of the seen tags, and how many layers lie below them. */
  record TagTable(TagSet tags, Tensor embeddings, int layer) {}

  private final Encoder encoder;
  private final Head head;
  private final @Nullable TagTable shown;
  private final @Nullable Splitter ownSplitter;

  private TransformerNetwork(
      Encoder encoder, Head head, @Nullable TagTable shown, @Nullable Splitter ownSplitter) {
    this.encoder = encoder;
    this.head = head;
    this.shown = shown;
    this.ownSplitter = ownSplitter;
  }

  /** Reads the words of one of our splitters. */
  static TransformerNetwork overWords(Encoder encoder, Head head, @Nullable TagTable shown) {
    return new TransformerNetwork(encoder, head, shown, null);
  }

  /** Is flat, and reads the words that its tokenizer finds in running text. */
  static TransformerNetwork overText(Encoder encoder, Head head) {
    return new TransformerNetwork(
        encoder, head, null, new TokenizerSplitter(encoder.layout().tokenizer()));
  }

  @Override
  public TagSet tags() {
    return head.tags();
  }

  @Override
  public OptionalInt passLimit() {
    return shown == null ? OptionalInt.of(1) : OptionalInt.empty();
  }

  @Override
  public Optional<Splitter> ownSplitter() {
    return Optional.ofNullable(ownSplitter);
  }

  @Override
  public List<Window> windows(List<String> words) {
    return PieceLayout.readings(words);
  }

  /** A classifier that was trained on sentences loses names in anything much longer. */
  @Override
  public List<Window> windowsOfProse(List<String> words) {
    return ownSplitter == null
        ? windows(words)
        : Window.costingAtMost(
            PROSE_PIECES, words.size(), word -> TokenizerSplitter.pieces(words.get(word)));
  }

  @Override
  public int batchWords(Device device) {
    return device.transformerBatchWords();
  }

  @Override
  public boolean knows(String word) {
    return encoder.layout().isOnePiece(word);
  }

  @Override
  public Encoding encode(Workspace shared, WordBatch batch) {
    PieceBatch pieces =
        ownSplitter == null
            ? encoder.layout().lay(batch)
            : encoder.layout().lay(batch, TokenizerSplitter::ids);
    return (tagger, workspace) -> {
      Function<Pass, Tensor> passes =
          shown == null ? flat(workspace, pieces) : iterative(workspace, pieces, shown);
      return new Tagger() {
        @Override
        public Tensor emissions(Pass pass) {
          return passes.apply(pass);
        }

        @Override
        public Crf crf() {
          return head.crf();
        }
      };
    };
  }

  private Function<Pass, Tensor> flat(Workspace workspace, PieceBatch pieces) {
    return pass -> {
      PieceBatch active = pieces.select(pass.members());
      return runFrom(0, workspace, encoder.embed(workspace, active), active);
    };
  }

  private Function<Pass, Tensor> iterative(Workspace workspace, PieceBatch pieces, TagTable table) {
    Tensor lower =
        encoder.run(workspace, encoder.embed(workspace, pieces), pieces, 0, table.layer());
    return pass -> {
      PieceBatch active = pieces.select(pass.members());
      List<Set<Span>> found = pass.histories().stream().map(h -> h.found().keySet()).toList();
      List<Lookup> terms =
          List.of(
              Lookup.of(lower, RowLists.single(pieces.rowsOf(pass.members()))),
              Lookup.of(table.embeddings(), active.tagsOf(found, table.tags())));
      return runFrom(table.layer(), workspace, workspace.gather(terms), active);
    };
  }

  private Tensor runFrom(int layer, Workspace workspace, Tensor input, PieceBatch pieces) {
    try (Tensor states = encoder.finish(workspace, input, pieces, layer);
        Tensor words = head.pooling().pool(workspace, states, pieces)) {
      return head.score(workspace, words);
    }
  }
}

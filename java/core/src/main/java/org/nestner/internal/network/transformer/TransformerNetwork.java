package org.nestner.internal.network.transformer;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.nesting.Span;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.Window;
import org.nestner.internal.network.WordBatch;

/**
 * One tagger, which finds mentions in whatever order it has learned. The layers below the tag layer
 * run once a batch; each pass adds the tags of all mentions found so far and runs the rest.
 */
final class TransformerNetwork implements Network {
  private record TagTable(TagSet tags, Tensor embeddings) {}

  private final TransformerConfig config;
  private final TagSet tags;
  private final Encoder encoder;
  private final @Nullable TagTable shown;
  private final Dense head;
  private final Crf crf;

  TransformerNetwork(TransformerConfig config, int labels, LayerLoader loader) {
    this.config = config;
    tags = new TagSet(config.scheme(), labels);
    encoder = new Encoder(config.encoder(), loader);
    TransformerConfig.Feedback feedback = config.feedback();
    shown = feedback == null ? null : tagTable(new TagSet(feedback.scheme(), labels), loader);
    head = loader.exact().dense(TransformerConfig.HEAD, config.wordWidth(), tags.size());
    crf = loader.crf("crf", tags);
  }

  @Override
  public TagSet tags() {
    return tags;
  }

  @Override
  public OptionalInt passLimit() {
    return shown == null ? OptionalInt.of(1) : OptionalInt.empty();
  }

  @Override
  public List<Window> windows(List<String> words) {
    return PieceLayout.readings(words);
  }

  @Override
  public Encoding encode(Workspace shared, WordBatch batch) {
    PieceBatch pieces = encoder.layout().lay(batch);
    return (tagger, workspace) -> prepare(workspace, pieces);
  }

  private Tagger prepare(Workspace workspace, PieceBatch pieces) {
    Tensor embeddings = encoder.embed(workspace, pieces);
    Tensor lower = encoder.run(workspace, embeddings, pieces, 0, config.lowerLayers());
    return new Tagger() {
      @Override
      public Tensor emissions(Pass pass) {
        PieceBatch active = pieces.select(pass.members());
        List<Lookup> terms = new ArrayList<>();
        terms.add(Lookup.of(lower, RowLists.single(pieces.rowsOf(pass.members()))));
        if (shown != null) {
          List<Set<Span>> found = pass.histories().stream().map(h -> h.found().keySet()).toList();
          terms.add(Lookup.of(shown.embeddings(), active.tagsOf(found, shown.tags())));
        }
        return runUpperLayers(workspace, workspace.gather(terms), active);
      }

      @Override
      public Crf crf() {
        return crf;
      }
    };
  }

  private Tensor runUpperLayers(Workspace workspace, Tensor input, PieceBatch pieces) {
    try (Tensor states =
            encoder.run(workspace, input, pieces, config.lowerLayers(), encoder.depth());
        Tensor words = config.pooling().pool(workspace, states, pieces)) {
      return workspace.linear(words, head, Activation.NONE);
    }
  }

  private TagTable tagTable(TagSet read, LayerLoader loader) {
    Matrix table =
        loader.matrix(TransformerConfig.TAG_EMBEDDINGS, read.size(), config.encoder().width());
    return new TagTable(read, loader.device().constant(table));
  }
}

package org.nestner.bench.peer;

import java.util.List;
import java.util.Set;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.nesting.Span;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.Window;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.crf.CrfNetwork;
import org.nestner.internal.network.transformer.PieceBatch;
import org.nestner.internal.network.transformer.PieceLayout;
import org.nestner.internal.network.transformer.Pooling;
import org.nestner.internal.network.transformer.TransformerConfig;
import org.nestner.internal.tokenizer.Tokenizer;

/** The iterative transformer in another runtime. It pools by the mean, and reads what it writes. */
public final class PeerTransformer implements CrfNetwork {
  private final Graphs graphs;
  private final int batchWords;
  private final TagSet tags;
  private final PieceLayout layout;
  private final Crf crf;

  public PeerTransformer(
      TransformerConfig config, int labels, LayerLoader loader, Graphs graphs, int batchWords) {
    this.graphs = graphs;
    this.batchWords = batchWords;
    tags = new TagSet(config.scheme(), labels);
    String file = config.encoder().tokenizer();
    JsonObject tokenizer =
        JsonObject.parse(loader.folder().bytes(file), loader.folder().failure(file));
    layout = new PieceLayout(config.encoder(), new Tokenizer(tokenizer));
    crf = loader.crf("crf", tags);
  }

  @Override
  public TagSet tags() {
    return tags;
  }

  @Override
  public boolean knows(String word) {
    return layout.isOnePiece(word);
  }

  @Override
  public int batchWords(Device device) {
    return batchWords;
  }

  @Override
  public List<Window> windows(List<String> words) {
    return PieceLayout.readings(words);
  }

  @Override
  public Encoding encode(Workspace shared, WordBatch batch) {
    PieceBatch pieces = layout.lay(batch);
    Padding padding = Padding.forAttention(pieces.windows());
    Matrix lower =
        graphs.run(
            "lower",
            List.of(
                padding.padded("pieces", pieces.ids()),
                padding.padded("positions", pieces.positions()),
                padding.lengths(),
                padding.places()));
    return (tagger, workspace) ->
        new Tagger() {
          @Override
          public Tensor emissions(Pass pass) {
            PieceBatch active = pieces.select(pass.members());
            Matrix scores = upper(lower, pieces.rowsOf(pass.members()), active, pass);
            try (Tensor byPiece = workspace.upload(scores)) {
              return workspace.gather(
                  List.of(Lookup.of(byPiece, Pooling.MEAN.parts(active).get(0))));
            }
          }

          @Override
          public Crf crf() {
            return crf;
          }
        };
  }

  private Matrix upper(Matrix lower, int[] rows, PieceBatch active, Pass pass) {
    List<Set<Span>> found = pass.histories().stream().map(h -> h.found().keySet()).toList();
    Padding padding = Padding.forAttention(active.windows());
    return graphs.run(
        "upper",
        List.of(
            Feed.of("states", lower),
            padding.padded("rows", rows),
            padding.counts("seen", active.tagsOf(found, tags), tags.size()),
            padding.lengths(),
            padding.places()));
  }
}

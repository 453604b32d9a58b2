package org.nestner.internal.network.transformer;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.Window;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.text.Splitter;
import org.nestner.internal.tokenizer.TokenizerSplitter;

/** A flat tagger of one pass, in which a word takes the tag of its first piece. */
final class ClassifierNetwork implements Network {
  private final TagSet tags;
  private final Encoder encoder;
  private final Dense head;
  private final Crf softmax;

  ClassifierNetwork(ClassifierConfig config, LayerLoader loader) {
    tags = config.tags().tagSet();
    encoder = new Encoder(config.encoder(), loader);
    head = inTagSetOrder(config.tags(), config.encoder().width(), loader.exact());
    softmax = loader.device().crf(config.tags().softmax());
  }

  @Override
  public TagSet tags() {
    return tags;
  }

  @Override
  public OptionalInt passLimit() {
    return OptionalInt.of(1);
  }

  @Override
  public Optional<Splitter> ownSplitter() {
    return Optional.of(new TokenizerSplitter(encoder.layout().tokenizer()));
  }

  @Override
  public List<Window> windows(List<String> words) {
    return PieceLayout.readings(words);
  }

  @Override
  public Encoding encode(Workspace shared, WordBatch batch) {
    PieceBatch pieces = encoder.layout().lay(batch, TokenizerSplitter::ids);
    return (tagger, workspace) ->
        new Tagger() {
          @Override
          public Tensor emissions(Pass pass) {
            return classify(workspace, pieces.select(pass.members()));
          }

          @Override
          public Crf crf() {
            return softmax;
          }
        };
  }

  private Tensor classify(Workspace workspace, PieceBatch pieces) {
    Tensor embeddings = encoder.embed(workspace, pieces);
    try (Tensor states = encoder.run(workspace, embeddings, pieces, 0, encoder.depth());
        Tensor words = Pooling.FIRST.pool(workspace, states, pieces)) {
      return workspace.linear(words, head, Activation.NONE);
    }
  }

  private static Dense inTagSetOrder(ClassifierTags tags, int width, LayerLoader loader) {
    int rows = tags.names().size();
    Matrix weights = loader.matrix(ClassifierConfig.HEAD + ".weight", rows, width);
    float[] bias = loader.vector(ClassifierConfig.HEAD + ".bias", rows);
    Matrix placed = Matrix.zeros(tags.tagSet().size(), width);
    float[] placedBias = new float[placed.rows()];
    for (int row = 0; row < rows; row++) {
      int tag = tags.place(row);
      System.arraycopy(weights.values(), row * width, placed.values(), tag * width, width);
      placedBias[tag] = bias[row];
    }
    return loader.dense(placed, placedBias);
  }
}

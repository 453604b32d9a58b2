package org.nestner.internal.network.transformer;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.nestner.ModelException;
import org.nestner.internal.backend.LayerNorm;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.tokenizer.Tokenizer;

/** A BERT-style encoder on a device: embeddings, then post-norm attention layers. */
public final class Encoder {
  private final PieceLayout layout;
  private final Tensor words;
  private final Tensor positions;
  private final LayerNorm embeddingNorm;
  private final List<EncoderLayer> layers = new ArrayList<>();

  /** Reads the tensors under {@link EncoderConfig#PREFIX}. */
  public Encoder(EncoderConfig config, LayerLoader owner) {
    LayerLoader loader = owner.under(EncoderConfig.PREFIX);
    layout = new PieceLayout(config, readTokenizer(config, loader.folder()));
    words =
        loader
            .device()
            .constant(loader.matrix(EncoderTensors.WORDS, config.vocabulary(), config.width()));
    positions = loader.device().constant(positionsWithTokenType(config, loader));
    embeddingNorm = EncoderLayer.norm(config, loader, EncoderTensors.EMBEDDING_NORM);
    for (int index = 0; index < config.layers(); index++) {
      layers.add(new EncoderLayer(config, loader.under(EncoderTensors.layer(index))));
    }
  }

  public PieceLayout layout() {
    return layout;
  }

  int depth() {
    return layers.size();
  }

  /** The states below the first layer. */
  public Tensor embed(Workspace workspace, PieceBatch batch) {
    List<Lookup> terms =
        List.of(
            Lookup.of(words, RowLists.single(batch.ids())),
            Lookup.of(positions, RowLists.single(batch.positions())));
    try (Tensor sum = workspace.gather(terms)) {
      return workspace.addLayerNorm(sum, null, embeddingNorm);
    }
  }

  /** Runs the layers from {@code from} up to {@code to}, taking over the input tensor. */
  public Tensor run(Workspace workspace, Tensor input, PieceBatch batch, int from, int to) {
    Tensor states = input;
    for (EncoderLayer layer : layers.subList(from, to)) {
      states = layer.run(workspace, states, batch.windows());
    }
    return states;
  }

  private static Tokenizer readTokenizer(EncoderConfig config, ModelFolder folder) {
    Function<String, ModelException> failure = folder.failure(config.tokenizer());
    Tokenizer tokenizer =
        new Tokenizer(JsonObject.parse(folder.bytes(config.tokenizer()), failure));
    Optional<String> misfit = config.misfit(tokenizer);
    if (misfit.isPresent()) {
      throw failure.apply(misfit.get());
    }
    return tokenizer;
  }

  /** Every piece has token type 0, so that row is added to the positions once. */
  private static Matrix positionsWithTokenType(EncoderConfig config, LayerLoader loader) {
    Matrix table = loader.matrix(EncoderTensors.POSITIONS, config.positions(), config.width());
    Matrix types = loader.matrix(EncoderTensors.TOKEN_TYPES, config.tokenTypes(), config.width());
    for (int i = 0; i < table.values().length; i++) {
      table.values()[i] += types.get(0, i % config.width());
    }
    return table;
  }
}

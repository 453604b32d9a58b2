package org.nestner.internal.network.transformer;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.LayerNorm;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.network.LayerLoader;

/** What an encoder's first layer reads. */
final class PieceEmbeddings {
  private final Tensor words;
  private final @Nullable Tensor positions;
  private final LayerNorm norm;
  private final @Nullable Dense projection;

  PieceEmbeddings(EncoderConfig config, LayerLoader loader) {
    int width = config.embeddingWidth();
    words =
        loader.device().constant(loader.matrix(EncoderTensors.WORDS, config.vocabulary(), width));
    positions =
        config.design().absolutePositions() || config.tokenTypes() > 0
            ? loader.device().constant(positionsWithTokenType(config, loader))
            : null;
    norm = loader.norm(EncoderTensors.EMBEDDING_NORM, width, config.layerNormEpsilon());
    projection =
        config.design().embeddingWidth() > 0
            ? loader.exact().dense(EncoderTensors.EMBEDDING_PROJECTION, width, config.width())
            : null;
  }

  Tensor embed(Workspace workspace, PieceBatch batch) {
    List<Lookup> terms = new ArrayList<>(List.of(Lookup.of(words, RowLists.single(batch.ids()))));
    if (positions != null) {
      terms.add(Lookup.of(positions, RowLists.single(batch.positions())));
    }
    Tensor normed;
    try (Tensor sum = workspace.gather(terms)) {
      normed = workspace.addLayerNorm(sum, null, norm);
    }
    if (projection == null) {
      return normed;
    }
    try (normed) {
      return workspace.linear(normed, projection, Activation.NONE);
    }
  }

  /** Every piece has token type 0, so that row is added to the positions once. */
  private static Matrix positionsWithTokenType(EncoderConfig config, LayerLoader loader) {
    int width = config.embeddingWidth();
    Matrix table =
        config.design().absolutePositions()
            ? loader.matrix(EncoderTensors.POSITIONS, config.positions(), width)
            : Matrix.zeros(config.positions(), width);
    if (config.tokenTypes() > 0) {
      Matrix types = loader.matrix(EncoderTensors.TOKEN_TYPES, config.tokenTypes(), width);
      for (int i = 0; i < table.values().length; i++) {
        table.values()[i] += types.get(0, i % width);
      }
    }
    return table;
  }
}

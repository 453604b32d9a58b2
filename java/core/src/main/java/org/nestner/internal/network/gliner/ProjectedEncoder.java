package org.nestner.internal.network.gliner;

import org.jspecify.annotations.Nullable;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.transformer.Encoder;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.PieceBatch;
import org.nestner.internal.network.transformer.PieceLayout;

/** An encoder, and a linear layer after it if its width is not the model's. */
final class ProjectedEncoder {
  private final Encoder encoder;
  private final @Nullable Dense projection;
  private final int room;

  ProjectedEncoder(EncoderConfig config, int width, LayerLoader loader) {
    encoder = new Encoder(config, loader);
    projection =
        config.width() == width
            ? null
            : loader.dense(GlinerConfig.PROJECTION, config.width(), width);
    room =
        config.window()
            - layout().tokenizer().before().length
            - layout().tokenizer().after().length;
  }

  PieceLayout layout() {
    return encoder.layout();
  }

  /** The pieces that fit a sequence beside its special tokens. */
  int room() {
    return room;
  }

  /** One row a piece. */
  Tensor states(Workspace workspace, PieceBatch pieces) {
    Tensor states = encoder.finish(workspace, encoder.embed(workspace, pieces), pieces, 0);
    if (projection == null) {
      return states;
    }
    try (states) {
      return workspace.linear(states, projection, Activation.NONE);
    }
  }
}

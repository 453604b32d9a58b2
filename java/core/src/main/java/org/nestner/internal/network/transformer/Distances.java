package org.nestner.internal.network.transformer;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Attention;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.LayerNorm;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.network.LayerLoader;

/** The embeddings of the distances within a window, from which each layer makes its own table. */
final class Distances {
  private final EncoderConfig config;
  private final Design.Relative design;
  private final Tensor embeddings;
  private final @Nullable LayerNorm norm;

  Distances(EncoderConfig config, Design.Relative design, LayerLoader loader) {
    this.config = config;
    this.design = design;
    embeddings =
        loader
            .device()
            .constant(loader.matrix(EncoderTensors.DISTANCES, 2 * design.span(), config.width()));
    norm =
        design.normalised()
            ? loader.norm(EncoderTensors.DISTANCE_NORM, config.width(), config.layerNormEpsilon())
            : null;
  }

  /** A layer's {@link Attention#relative}. It is filled on first use, when there is a workspace. */
  final class Table {
    private final Dense queriesAndKeys;
    private final Tensor values;
    private volatile boolean isFilled;

    Table(LayerLoader layer, Dense content) {
      queriesAndKeys =
          design.sharedWeights()
              ? content
              : layer.fused(EncoderTensors.POSITION_QUERY_KEY, config.width(), config.width());
      values = layer.device().constant(Matrix.zeros(2 * config.window() - 1, 2 * config.width()));
    }

    Tensor get(Workspace workspace) {
      if (!isFilled) {
        fill(workspace);
      }
      return values;
    }

    private synchronized void fill(Workspace workspace) {
      if (isFilled) {
        return;
      }
      int width = config.width();
      RowLists rows =
          RowLists.single(
              IntStream.range(1 - config.window(), config.window()).map(design::row).toArray());
      RowLists none = new RowLists(new int[rows.count() + 1], new int[0], false);
      try (Tensor normed = norm == null ? null : workspace.addLayerNorm(embeddings, null, norm);
          Tensor projected =
              workspace.linear(
                  normed == null ? embeddings : normed, queriesAndKeys, Activation.NONE);
          Tensor byDistance =
              workspace.gather(
                  List.of(
                      new Lookup(projected, design.positionQueries() ? rows : none, 0, width, 0),
                      new Lookup(
                          projected, design.positionKeys() ? rows : none, width, width, width)))) {
        workspace.copy(byDistance, values, 0);
        workspace.await();
      }
      isFilled = true;
    }
  }
}

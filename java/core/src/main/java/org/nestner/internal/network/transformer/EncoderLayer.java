package org.nestner.internal.network.transformer;

import java.util.ArrayList;
import java.util.List;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.LayerNorm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.network.LayerLoader;

/** Self-attention and a feed-forward block, each followed by its residual sum and layer norm. */
final class EncoderLayer {
  private final int heads;
  private final Activation activation;
  private final Dense queryKeyValue;
  private final Dense attentionOutput;
  private final LayerNorm attentionNorm;
  private final Dense expansion;
  private final Dense contraction;
  private final LayerNorm outputNorm;

  EncoderLayer(EncoderConfig config, LayerLoader loader) {
    int width = config.width();
    heads = config.heads();
    activation = config.activation();
    queryKeyValue = fused(loader, EncoderTensors.QUERY_KEY_VALUE, width);
    attentionOutput = loader.dense(EncoderTensors.ATTENTION_OUTPUT, width, width);
    attentionNorm = norm(config, loader, EncoderTensors.ATTENTION_NORM);
    expansion = loader.dense(EncoderTensors.EXPANSION, width, config.feedForward());
    contraction = loader.dense(EncoderTensors.CONTRACTION, config.feedForward(), width);
    outputNorm = norm(config, loader, EncoderTensors.OUTPUT_NORM);
  }

  /** An {@code nn.LayerNorm}. */
  static LayerNorm norm(EncoderConfig config, LayerLoader loader, String name) {
    return new LayerNorm(
        loader.device().constant(Matrix.row(loader.vector(name + ".weight", config.width()))),
        loader.device().constant(Matrix.row(loader.vector(name + ".bias", config.width()))),
        (float) config.layerNormEpsilon());
  }

  /** Closes the input. */
  Tensor run(Workspace workspace, Tensor input, Sequences windows) {
    Tensor mixed;
    try (Tensor projections = workspace.linear(input, queryKeyValue, Activation.NONE)) {
      mixed = workspace.attention(projections, heads, windows);
    }
    Tensor attended = addAndNorm(workspace, mixed, attentionOutput, input, attentionNorm);
    Tensor expanded = workspace.linear(attended, expansion, activation);
    return addAndNorm(workspace, expanded, contraction, attended, outputNorm);
  }

  /** Ends a block, closing both of its tensors. */
  private static Tensor addAndNorm(
      Workspace workspace, Tensor inner, Dense projection, Tensor residual, LayerNorm norm) {
    try (residual;
        Tensor projected = workspace.linear(inner, projection, Activation.NONE)) {
      inner.close();
      return workspace.addLayerNorm(projected, residual, norm);
    }
  }

  private static Dense fused(LayerLoader loader, List<String> names, int width) {
    List<Matrix> weights = new ArrayList<>();
    List<Matrix> biases = new ArrayList<>();
    for (String name : names) {
      weights.add(loader.matrix(name + ".weight", width, width));
      biases.add(Matrix.row(loader.vector(name + ".bias", width)));
    }
    return loader.dense(Matrix.stack(weights), Matrix.stack(biases).values());
  }
}

package org.nestner.internal.network.transformer;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Attention;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Formula;
import org.nestner.internal.backend.LayerNorm;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.network.LayerLoader;

/** Self-attention and a feed-forward block, each with its residual sum and layer norm. */
final class EncoderLayer {
  private final EncoderConfig config;
  private final int reach;
  private final @Nullable Tensor angles;
  private final Distances.@Nullable Table distances;
  private final Dense queryKeyValue;
  private final Dense attentionOutput;
  private final @Nullable LayerNorm attentionNorm;
  private final Dense expansion;
  private final @Nullable Dense gate;
  private final Dense contraction;
  private final LayerNorm outputNorm;

  EncoderLayer(
      EncoderConfig config,
      int index,
      LayerLoader loader,
      @Nullable Tensor angles,
      @Nullable Distances distances) {
    int width = config.width();
    this.config = config;
    this.angles = angles;
    reach = config.design().reach(index);
    queryKeyValue = loader.fused(EncoderTensors.QUERY_KEY_VALUE, width, width);
    this.distances = distances == null ? null : distances.new Table(loader, queryKeyValue);
    attentionOutput = loader.dense(EncoderTensors.ATTENTION_OUTPUT, width, width);
    attentionNorm =
        EncoderTensors.hasAttentionNorm(config, index)
            ? loader.norm(EncoderTensors.ATTENTION_NORM, width, config.layerNormEpsilon())
            : null;
    expansion = loader.dense(EncoderTensors.EXPANSION, width, config.feedForward());
    gate =
        config.design().gated()
            ? loader.dense(EncoderTensors.GATE, width, config.feedForward())
            : null;
    contraction = loader.dense(EncoderTensors.CONTRACTION, config.feedForward(), width);
    outputNorm = loader.norm(EncoderTensors.OUTPUT_NORM, width, config.layerNormEpsilon());
  }

  /** Leaves the input open. */
  Tensor run(Workspace workspace, Tensor input, Sequences windows) {
    try (Tensor attended =
        block(workspace, input, attentionNorm, states -> attend(workspace, states, windows))) {
      return block(workspace, attended, outputNorm, states -> feedForward(workspace, states));
    }
  }

  private Tensor block(
      Workspace workspace, Tensor input, @Nullable LayerNorm norm, UnaryOperator<Tensor> update) {
    boolean preNorm = config.design().preNorm();
    try (Tensor normed =
            preNorm && norm != null ? workspace.addLayerNorm(input, null, norm) : null;
        Tensor change = update.apply(normed == null ? input : normed)) {
      return preNorm || norm == null
          ? workspace.combine(Formula.SUM, change, input)
          : workspace.addLayerNorm(change, input, norm);
    }
  }

  private Tensor attend(Workspace workspace, Tensor input, Sequences windows) {
    Attention how =
        new Attention(
            config.heads(),
            config.design().attentionScale(config.headWidth()),
            reach,
            distances == null ? null : distances.get(workspace));
    Tensor mixed;
    try (Tensor projections = workspace.linear(input, queryKeyValue, Activation.NONE);
        Tensor rotated = angles == null ? null : workspace.rotate(projections, angles, windows)) {
      mixed = workspace.attention(rotated == null ? projections : rotated, how, windows);
    }
    try (mixed) {
      return workspace.linear(mixed, attentionOutput, Activation.NONE);
    }
  }

  private Tensor feedForward(Workspace workspace, Tensor input) {
    try (Tensor expanded = workspace.linear(input, expansion, config.activation());
        Tensor gates = gate == null ? null : workspace.linear(input, gate, Activation.NONE);
        Tensor gated = gates == null ? null : workspace.combine(Formula.PRODUCT, expanded, gates)) {
      return workspace.linear(gated == null ? expanded : gated, contraction, Activation.NONE);
    }
  }
}

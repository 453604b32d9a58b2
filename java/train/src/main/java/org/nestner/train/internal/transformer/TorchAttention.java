package org.nestner.train.internal.transformer;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.DoubleOptional;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.network.transformer.Design;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.EncoderTensors;
import org.nestner.train.internal.torch.Padding;
import org.nestner.train.internal.torch.Torch;

/** Self-attention over one batch. Inside, tensors have the axes window, head, piece and value. */
final class TorchAttention {
  /** Not infinite, since a padding row that reaches only padding must stay a number. */
  private static final float UNSEEN = -1e9f;

  private final EncoderConfig config;
  private final TorchModules modules;
  private final Sequences windows;
  private final Padding padding;
  private final int steps;
  private final Map<Integer, Tensor> masks = new HashMap<>();

  TorchAttention(EncoderConfig config, TorchModules modules, Sequences windows) {
    this.config = config;
    this.modules = modules;
    this.windows = windows;
    padding = new Padding(windows);
    steps = windows.longest();
  }

  Tensor run(int layer, Tensor states) {
    Design design = config.design();
    String prefix = EncoderTensors.layer(layer);
    Tensor[] heads =
        EncoderTensors.QUERY_KEY_VALUE.stream()
            .map(name -> padding.pad(modules.linear(prefix + name, states), false))
            .map(padded -> padded.unflatten(2, config.heads(), -1).permute(1, 2, 0, 3))
            .toArray(Tensor[]::new);
    float scale = design.attentionScale(config.headWidth());
    Tensor bias =
        masks.computeIfAbsent(design.reach(layer), reach -> Torch.beside(states, mask(reach)));
    if (design.rotary() != null) {
      Tensor angles =
          Torch.beside(
              states,
              Torch.of(
                  design
                      .rotary()
                      .angles(design.rotary().isGlobal(layer), steps, config.headWidth())));
      heads[0] = rotate(heads[0], angles);
      heads[1] = rotate(heads[1], angles);
    }
    if (design.relative() != null) {
      bias = withDistances(bias, design.relative(), prefix, heads, new Scalar(scale));
    }
    Tensor mixed =
        torch.scaled_dot_product_attention(
            heads[0],
            heads[1],
            heads[2],
            new TensorOptional(bias),
            0,
            false,
            new DoubleOptional(scale),
            false);
    return modules.linear(
        prefix + EncoderTensors.ATTENTION_OUTPUT,
        padding.pack(mixed.permute(2, 0, 1, 3).flatten(2, 3), false));
  }

  private Tensor rotate(Tensor heads, Tensor angles) {
    int half = config.headWidth() / 2;
    Tensor cosines = angles.narrow(1, 0, half);
    Tensor sines = angles.narrow(1, half, half);
    Tensor first = heads.narrow(3, 0, half);
    Tensor second = heads.narrow(3, half, half);
    return torch.cat(
        new TensorVector(
            first.mul(cosines).sub(second.mul(sines)), second.mul(cosines).add(first.mul(sines))),
        3);
  }

  private Tensor withDistances(
      Tensor mask, Design.Relative design, String layer, Tensor[] heads, Scalar scale) {
    Tensor table = modules.weights().apply(EncoderTensors.DISTANCES);
    Tensor normed = design.normalised() ? modules.norm(EncoderTensors.DISTANCE_NORM, table) : table;
    List<String> projections =
        design.sharedWeights() ? EncoderTensors.QUERY_KEY_VALUE : EncoderTensors.POSITION_QUERY_KEY;
    IntFunction<Tensor> byHead =
        side ->
            modules
                .linear(layer + projections.get(side), normed)
                .unflatten(1, config.heads(), -1)
                .permute(1, 2, 0);
    long[] rowOfPair =
        IntStream.range(0, steps * steps)
            .mapToLong(pair -> design.row(pair / steps - pair % steps))
            .toArray();
    Tensor rows =
        Torch.beside(mask, Torch.of(rowOfPair, 1, 1, steps, steps))
            .expand(windows.count(), config.heads(), steps, steps);
    Tensor sum = mask;
    if (design.positionKeys()) {
      sum = sum.add(heads[0].matmul(byHead.apply(1)).gather(3, rows).mul(scale));
    }
    if (design.positionQueries()) {
      sum = sum.add(heads[1].matmul(byHead.apply(0)).transpose(2, 3).gather(2, rows).mul(scale));
    }
    return sum;
  }

  /** What is added to the scores, so that no piece attends to padding or beyond its reach. */
  private Tensor mask(int reach) {
    int queries = reach < steps ? steps : 1;
    float[] mask = new float[windows.count() * queries * steps];
    for (int i = 0; i < mask.length; i++) {
      int key = i % steps;
      boolean isSeen =
          key < windows.length(i / steps / queries) && Math.abs(key - i / steps % queries) <= reach;
      mask[i] = isSeen ? 0 : UNSEEN;
    }
    return Torch.of(mask, windows.count(), 1, queries, steps);
  }
}

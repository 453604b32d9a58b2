package org.nestner.train.internal.transformer;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.DoubleOptional;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.global.torch;
import org.jspecify.annotations.Nullable;
import org.nestner.Precision;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.EncoderTensors;
import org.nestner.internal.network.transformer.PieceBatch;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Padding;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;

/** The encoder on libtorch. Rows are packed; only attention sees padding. */
final class TorchEncoder {
  private final EncoderWeights pretrained;
  private final EncoderConfig config;
  private final SeenPieces seen;
  private final int frozenLayers;
  private final @Nullable FrozenLayers stored;
  private final double dropout;
  private final Map<String, Tensor> frozen = new HashMap<>();

  /** {@code stored} has those of the frozen layers that lie below the tags, if any is frozen. */
  TorchEncoder(
      EncoderWeights pretrained,
      SeenPieces seen,
      int frozenLayers,
      @Nullable FrozenLayers stored,
      double dropout) {
    this.pretrained = pretrained;
    this.config = pretrained.config();
    this.seen = seen;
    this.frozenLayers = frozenLayers;
    this.stored = stored;
    this.dropout = dropout;
  }

  /** Adds the weights that are trained. Frozen ones stay out of the optimiser and checkpoints. */
  void initialise(Parameters parameters) {
    EncoderTensors.shapes(config)
        .forEach(
            (name, sizes) -> {
              long[] shape = sizes.stream().mapToLong(size -> size).toArray();
              float[] values = pretrained.get(name);
              if (name.equals(EncoderTensors.WORDS)) {
                shape[0] = seen.count();
                values = seen.extract(values);
              }
              if (isFrozen(name)) {
                frozen.put(name, parameters.place(Tensor.create(values, shape)));
              } else {
                parameters.add(EncoderConfig.PREFIX + name, values, shape);
              }
            });
  }

  /** Hands the whole encoder, frozen parts included, to a writer. */
  void export(Parameters parameters, ModelFolderWriter writer, Precision storage) {
    pretrained.addTo(writer, config, storage, name -> finalValues(parameters, name));
  }

  /** The states after the lowest {@code layers} layers, which include the stored ones. */
  Tensor lower(Parameters parameters, WordBatch words, PieceBatch pieces, int layers, Noise noise) {
    if (stored == null) {
      return run(parameters, embed(parameters, pieces, noise), pieces, 0, layers, noise);
    }
    Tensor states = parameters.place(Torch.of(stored.read(words)));
    return run(parameters, noise.dropout(states, dropout), pieces, stored.count(), layers, noise);
  }

  private Tensor embed(Parameters parameters, PieceBatch batch, Noise noise) {
    Tensor sum =
        Torch.rows(weight(parameters, EncoderTensors.WORDS), seen.rows(batch.ids()))
            .add(weight(parameters, EncoderTensors.TOKEN_TYPES).select(0, 0))
            .add(Torch.rows(weight(parameters, EncoderTensors.POSITIONS), batch.positions()));
    return noise.dropout(norm(parameters, EncoderTensors.EMBEDDING_NORM, sum), dropout);
  }

  /** Runs the layers from {@code from} up to {@code to}. */
  Tensor run(Parameters parameters, Tensor input, PieceBatch batch, int from, int to, Noise noise) {
    Padding padding = new Padding(batch.windows());
    Tensor mask = Torch.beside(input, keyMask(batch.windows()));
    Tensor states = input;
    for (int index = from; index < to; index++) {
      String layer = EncoderTensors.layer(index);
      Tensor mixed = attention(parameters, layer, states, padding, mask);
      Tensor update = linear(parameters, layer + EncoderTensors.ATTENTION_OUTPUT, mixed);
      states = states.add(noise.dropout(update, dropout));
      states = norm(parameters, layer + EncoderTensors.ATTENTION_NORM, states);
      Tensor expanded = activate(linear(parameters, layer + EncoderTensors.EXPANSION, states));
      update = linear(parameters, layer + EncoderTensors.CONTRACTION, expanded);
      states = states.add(noise.dropout(update, dropout));
      states = norm(parameters, layer + EncoderTensors.OUTPUT_NORM, states);
    }
    return states;
  }

  private Tensor attention(
      Parameters parameters, String layer, Tensor states, Padding padding, Tensor mask) {
    Tensor[] heads =
        EncoderTensors.QUERY_KEY_VALUE.stream()
            .map(name -> padding.pad(linear(parameters, layer + name, states), false))
            .map(steps -> steps.unflatten(2, config.heads(), -1).permute(1, 2, 0, 3))
            .toArray(Tensor[]::new);
    Tensor mixed =
        torch.scaled_dot_product_attention(
            heads[0],
            heads[1],
            heads[2],
            new TensorOptional(mask),
            0,
            false,
            new DoubleOptional(),
            false);
    return padding.pack(mixed.permute(2, 0, 1, 3).flatten(2, 3), false);
  }

  /** What is added to the attention scores, so that no row attends to padding. */
  private static Tensor keyMask(Sequences windows) {
    int steps = windows.longest();
    float[] mask = new float[windows.count() * steps];
    for (int i = 0; i < windows.count(); i++) {
      Arrays.fill(mask, i * steps + windows.length(i), (i + 1) * steps, Float.NEGATIVE_INFINITY);
    }
    return Tensor.create(mask, windows.count(), 1, 1, steps);
  }

  private Tensor activate(Tensor input) {
    return torch.gelu(input, config.activation() == Activation.GELU_TANH ? "tanh" : "none");
  }

  private Tensor linear(Parameters parameters, String module, Tensor input) {
    Tensor bias = weight(parameters, module + ".bias");
    return Torch.linear(input, weight(parameters, module + ".weight"), bias);
  }

  private Tensor norm(Parameters parameters, String module, Tensor input) {
    return torch.layer_norm(
        input,
        new long[] {config.width()},
        new TensorOptional(weight(parameters, module + ".weight")),
        new TensorOptional(weight(parameters, module + ".bias")),
        config.layerNormEpsilon(),
        true);
  }

  private Tensor weight(Parameters parameters, String name) {
    Tensor fixed = frozen.get(name);
    return fixed != null ? fixed : parameters.get(EncoderConfig.PREFIX + name);
  }

  private float[] finalValues(Parameters parameters, String name) {
    float[] values = Torch.values(weight(parameters, name));
    return name.equals(EncoderTensors.WORDS) ? seen.merge(pretrained.get(name), values) : values;
  }

  private boolean isFrozen(String name) {
    return frozenLayers > 0
        && IntStream.range(frozenLayers, config.layers())
            .noneMatch(layer -> name.startsWith(EncoderTensors.layer(layer)));
  }
}

package org.nestner.train.internal.transformer;

import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.Tensor;
import org.jspecify.annotations.Nullable;
import org.nestner.Precision;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.transformer.Design;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.EncoderTensors;
import org.nestner.internal.network.transformer.PieceBatch;
import org.nestner.train.internal.torch.Noise;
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
                frozen.put(name, parameters.place(Torch.of(values, shape)));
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
    Tensor sum = Torch.rows(weight(parameters, EncoderTensors.WORDS), seen.rows(batch.ids()));
    if (config.tokenTypes() > 0) {
      sum = sum.add(weight(parameters, EncoderTensors.TOKEN_TYPES).select(0, 0));
    }
    if (config.design().absolutePositions()) {
      sum = sum.add(Torch.rows(weight(parameters, EncoderTensors.POSITIONS), batch.positions()));
    }
    TorchModules modules = modules(parameters);
    Tensor states = noise.dropout(modules.norm(EncoderTensors.EMBEDDING_NORM, sum), dropout);
    return config.design().embeddingWidth() == 0
        ? states
        : modules.linear(EncoderTensors.EMBEDDING_PROJECTION, states);
  }

  /** Like {@link #run} up to the top, and then through any final norm. */
  Tensor finish(Parameters parameters, Tensor input, PieceBatch batch, int from, Noise noise) {
    Tensor top = run(parameters, input, batch, from, config.layers(), noise);
    return config.design().preNorm()
        ? modules(parameters).norm(EncoderTensors.FINAL_NORM, top)
        : top;
  }

  /** Runs the layers from {@code from} up to {@code to}. */
  private Tensor run(
      Parameters parameters, Tensor input, PieceBatch batch, int from, int to, Noise noise) {
    TorchModules modules = modules(parameters);
    TorchAttention attention = new TorchAttention(config, modules, batch.windows());
    Tensor states = input;
    for (int index = from; index < to; index++) {
      int at = index;
      String layer = EncoderTensors.layer(index);
      String attentionNorm =
          EncoderTensors.hasAttentionNorm(config, index)
              ? layer + EncoderTensors.ATTENTION_NORM
              : null;
      states =
          block(
              modules,
              states,
              attentionNorm,
              normed -> noise.dropout(attention.run(at, normed), dropout));
      states =
          block(
              modules,
              states,
              layer + EncoderTensors.OUTPUT_NORM,
              normed -> noise.dropout(feedForward(modules, layer, normed), dropout));
      Design.Convolution convolution = config.design().convolution();
      if (index == 0 && convolution != null) {
        Tensor neighbours =
            Torch.sideBySide(
                convolution.neighbours(batch.windows()).stream()
                    .map(part -> Torch.gather(input, part))
                    .toArray(Tensor[]::new));
        Tensor convolved =
            TorchModules.activate(
                modules.linear(EncoderTensors.CONVOLUTION, neighbours), convolution.activation());
        states = modules.norm(EncoderTensors.CONVOLUTION_NORM, states.add(convolved));
      }
    }
    return states;
  }

  private Tensor block(
      TorchModules modules, Tensor input, @Nullable String norm, UnaryOperator<Tensor> update) {
    UnaryOperator<Tensor> normalise = states -> norm == null ? states : modules.norm(norm, states);
    return config.design().preNorm()
        ? input.add(update.apply(normalise.apply(input)))
        : normalise.apply(input.add(update.apply(input)));
  }

  private Tensor feedForward(TorchModules modules, String layer, Tensor input) {
    Tensor expanded =
        TorchModules.activate(
            modules.linear(layer + EncoderTensors.EXPANSION, input), config.activation());
    if (config.design().gated()) {
      expanded = expanded.mul(modules.linear(layer + EncoderTensors.GATE, input));
    }
    return modules.linear(layer + EncoderTensors.CONTRACTION, expanded);
  }

  private TorchModules modules(Parameters parameters) {
    return new TorchModules(name -> weight(parameters, name), config.layerNormEpsilon());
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
        && !name.startsWith(EncoderTensors.FINAL_NORM)
        && IntStream.range(frozenLayers, config.layers())
            .noneMatch(layer -> name.startsWith(EncoderTensors.layer(layer)));
  }
}

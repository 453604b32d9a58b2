package org.nestner.internal.network.transformer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.nestner.ModelException;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.LayerNorm;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.tokenizer.Tokenizer;

/** An encoder on a device: embeddings, then attention layers, as its {@link Design} has them. */
public final class Encoder {
  private record Convolution(Design.Convolution design, Dense weights, LayerNorm norm) {}

  private final PieceLayout layout;
  private final PieceEmbeddings embeddings;
  private final List<EncoderLayer> layers = new ArrayList<>();
  private final @Nullable Convolution convolution;
  private final @Nullable LayerNorm finalNorm;

  /** Reads the tensors under {@link EncoderConfig#PREFIX}. */
  public Encoder(EncoderConfig config, LayerLoader owner) {
    LayerLoader loader = owner.under(EncoderConfig.PREFIX);
    Design design = config.design();
    int width = config.width();
    layout = new PieceLayout(config, readTokenizer(config, loader.folder()));
    embeddings = new PieceEmbeddings(config, loader);
    Distances distances =
        design.relative() == null ? null : new Distances(config, design.relative(), loader);
    Design.Rotary rotary = design.rotary();
    Map<Boolean, Tensor> angles = new HashMap<>();
    for (int index = 0; index < config.layers(); index++) {
      Tensor own =
          rotary == null
              ? null
              : angles.computeIfAbsent(
                  rotary.isGlobal(index),
                  global ->
                      loader
                          .device()
                          .constant(rotary.angles(global, config.window(), config.headWidth())));
      layers.add(
          new EncoderLayer(
              config, index, loader.under(EncoderTensors.layer(index)), own, distances));
    }
    convolution =
        design.convolution() == null
            ? null
            : new Convolution(
                design.convolution(),
                loader.dense(
                    EncoderTensors.CONVOLUTION, design.convolution().pieces() * width, width),
                loader.norm(EncoderTensors.CONVOLUTION_NORM, width, config.layerNormEpsilon()));
    finalNorm =
        design.preNorm()
            ? loader.norm(EncoderTensors.FINAL_NORM, width, config.layerNormEpsilon())
            : null;
  }

  public PieceLayout layout() {
    return layout;
  }

  /** The states below the first layer. */
  public Tensor embed(Workspace workspace, PieceBatch batch) {
    return embeddings.embed(workspace, batch);
  }

  /** Runs the layers from {@code from} up to {@code to}, taking over the input tensor. */
  public Tensor run(Workspace workspace, Tensor input, PieceBatch batch, int from, int to) {
    Tensor states = input;
    for (int index = from; index < to; index++) {
      try (Tensor below = states) {
        states = layers.get(index).run(workspace, below, batch.windows());
        if (index == 0 && convolution != null) {
          states = convolve(workspace, convolution, below, states, batch.windows());
        }
      }
    }
    return states;
  }

  /** Like {@link #run} up to the top, and then through any final norm. */
  public Tensor finish(Workspace workspace, Tensor input, PieceBatch batch, int from) {
    Tensor top = run(workspace, input, batch, from, layers.size());
    if (finalNorm == null) {
      return top;
    }
    try (top) {
      return workspace.addLayerNorm(top, null, finalNorm);
    }
  }

  private static Tensor convolve(
      Workspace workspace,
      Convolution convolution,
      Tensor input,
      Tensor residual,
      Sequences windows) {
    List<Lookup> sideBySide = new ArrayList<>();
    for (RowLists neighbours : convolution.design().neighbours(windows)) {
      sideBySide.add(Lookup.of(input, neighbours).shifted(sideBySide.size() * input.width()));
    }
    try (residual;
        Tensor gathered = workspace.gather(sideBySide);
        Tensor convolved =
            workspace.linear(gathered, convolution.weights(), convolution.design().activation())) {
      return workspace.addLayerNorm(convolved, residual, convolution.norm());
    }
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
}

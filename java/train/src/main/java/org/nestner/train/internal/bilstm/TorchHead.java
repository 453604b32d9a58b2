package org.nestner.train.internal.bilstm;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.global.torch;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.ejml.PlainCrf;
import org.nestner.internal.nesting.History;
import org.nestner.internal.nesting.Iteration;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.bilstm.SeenTags;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Padding;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;
import org.nestner.train.internal.torch.TorchCrf;
import org.nestner.train.internal.torch.TorchLstm;

/** What runs on each pass: features and seen tags, into BiLSTMs, a linear layer and a CRF. */
final class TorchHead {
  private final TagSet tags;
  private final double dropout;
  private final int width;
  private final List<TorchLstm> layers;
  private final TorchCrf crf;

  TorchHead(int features, int hidden, int layerCount, TagSet tags, double dropout) {
    this.tags = tags;
    this.dropout = dropout;
    this.width = 2 * hidden;
    this.layers = TorchLstm.stack(features + SeenTags.bits(tags), hidden, layerCount);
    this.crf = new TorchCrf(tags);
  }

  void initialise(Parameters parameters, SplittableRandom random) {
    layers.forEach(layer -> layer.initialise(parameters.under("lstm."), random));
    parameters.addUniform("output.weight", 1 / Math.sqrt(width), random, tags.size(), width);
    parameters.addUniform("output.bias", 1 / Math.sqrt(width), random, tags.size());
    crf.initialise(parameters);
  }

  /** The loss of some passes, given the features of their words, end to end. */
  Tensor loss(Parameters parameters, Tensor features, List<GoldPass> passes, Noise noise) {
    Padding padding =
        new Padding(
            Sequences.ofLengths(
                passes.stream().mapToInt(goldPass -> goldPass.words().size()).toArray()));
    RowLists seen =
        SeenTags.of(passes.stream().map(GoldPass::earlier).toList(), padding.sequences(), tags);
    int[] gold = passes.stream().map(GoldPass::target).flatMapToInt(Arrays::stream).toArray();
    return crf.loss(
        parameters, emissions(parameters, features, seen, padding, noise), gold, padding);
  }

  /** The tag scores of a pass, given the features of its words. */
  float[] emissions(Parameters parameters, Supplier<Tensor> features, Pass pass) {
    Padding padding = new Padding(pass.sentences());
    return Torch.withoutGradients(
        () ->
            Torch.values(
                emissions(
                    parameters, features.get(), SeenTags.of(pass, tags), padding, Noise.NONE)));
  }

  /** Runs the iterative loop over a batch, given the features of all its words. */
  List<History> iterate(Parameters parameters, Tensor features, Sequences sentences) {
    PlainCrf decoder = crf.decoder(parameters);
    return Iteration.run(
        pass ->
            decoder.decode(
                emissions(parameters, () -> Torch.rows(features, pass.rowsIn(sentences)), pass),
                pass.sentences()),
        sentences,
        tags,
        OptionalInt.of(Iteration.RUNAWAY_PASSES));
  }

  private Tensor emissions(
      Parameters parameters, Tensor features, RowLists seen, Padding padding, Noise noise) {
    // The seen tags are never dropped: without them, the right answer is unknowable.
    Tensor states = Torch.sideBySide(features, multiHot(seen));
    for (TorchLstm layer : layers) {
      states =
          noise.variational(
              layer.states(parameters.under("lstm."), states, padding), padding, dropout);
    }
    return torch.linear(
        states, parameters.get("output.weight"), new TensorOptional(parameters.get("output.bias")));
  }

  private Tensor multiHot(RowLists bits) {
    Matrix matrix = Matrix.zeros(bits.count(), SeenTags.bits(tags));
    for (int row = 0; row < bits.count(); row++) {
      for (int i = bits.offsets()[row]; i < bits.offsets()[row + 1]; i++) {
        matrix.values()[row * matrix.columns() + bits.indices()[i]] = 1;
      }
    }
    return Torch.of(matrix);
  }
}

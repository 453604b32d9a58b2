package org.nestner.train.internal.torch;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.network.LstmLayer;

/**
 * One layer of a BiLSTM, run as two padded one-way LSTMs: that selects the fused CPU kernel, which
 * packed sequences do not.
 */
public record TorchLstm(int layer, int inputs, int hidden) {
  /** Layers of which each reads the one below. */
  public static List<TorchLstm> stack(int inputs, int hidden, int layers) {
    return IntStream.range(0, layers)
        .mapToObj(layer -> new TorchLstm(layer, layer == 0 ? inputs : 2 * hidden, hidden))
        .toList();
  }

  public void initialise(Parameters parameters, SplittableRandom random) {
    double bound = 1 / Math.sqrt(hidden);
    int gates = Lstm.GATES * hidden;
    for (int direction = 0; direction < 2; direction++) {
      String suffix = LstmLayer.suffix(layer, direction);
      parameters.addUniform("weight_ih" + suffix, bound, random, gates, inputs);
      parameters.addUniform("weight_hh" + suffix, bound, random, gates, hidden);
      parameters.addUniform("bias_ih" + suffix, bound, random, gates);
      parameters.addUniform("bias_hh" + suffix, bound, random, gates);
    }
  }

  /** Both directions' states for every row. */
  public Tensor states(Parameters parameters, Tensor input, Padding padding) {
    return Torch.sideBySide(
        padding.pack(run(parameters, input, padding, false), false),
        padding.pack(run(parameters, input, padding, true), true));
  }

  /** Both directions' final states for every sequence. */
  public Tensor finalStates(Parameters parameters, Tensor input, Padding padding) {
    return Torch.sideBySide(
        padding.lastSteps(run(parameters, input, padding, false)),
        padding.lastSteps(run(parameters, input, padding, true)));
  }

  private Tensor run(Parameters parameters, Tensor input, Padding padding, boolean backward) {
    String suffix = LstmLayer.suffix(layer, backward ? 1 : 0);
    TensorVector weights =
        new TensorVector(
            Stream.of("weight_ih", "weight_hh", "bias_ih", "bias_hh")
                .map(name -> parameters.get(name + suffix))
                .toArray(Tensor[]::new));
    Tensor zero = torch.zeros(1, padding.count(), hidden);
    TensorVector initial = new TensorVector(zero, zero);
    return torch
        .lstm(padding.pad(input, backward), initial, weights, true, 1, 0, true, false, false)
        .get0();
  }
}

package org.nestner.internal.network;

import java.util.ArrayList;
import java.util.List;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;

/** The layers of an {@code nn.LSTM}, except for the first one's input product. */
public final class LstmStack {
  private record Layer(Dense input, Lstm recurrence) {}

  private final Lstm first;
  private final List<Layer> upper = new ArrayList<>();

  /** Loads the layers above the first, up to {@code layers} in all. */
  public LstmStack(Lstm first, int layers, LayerLoader loader) {
    this.first = first;
    for (int index = 1; index < layers; index++) {
      LstmLayer layer = loader.lstm(index, first.outputs(), first.hidden(), first.directions());
      upper.add(new Layer(loader.dense(layer.input(), layer.bias()), layer.recurrence()));
    }
  }

  /** The top layer's states. It closes the first layer's gate inputs as soon as it can. */
  public Tensor run(Workspace workspace, Tensor firstGates, Sequences sequences) {
    Tensor states = workspace.lstm(firstGates, first, sequences);
    firstGates.close();
    return runUpper(workspace, states, sequences);
  }

  /** The top layer's states, where the first layer's gate inputs are sums of rows. */
  public Tensor run(Workspace workspace, List<Lookup> firstGates, Sequences sequences) {
    return runUpper(workspace, workspace.lstmOfSum(firstGates, first, sequences), sequences);
  }

  private Tensor runUpper(Workspace workspace, Tensor firstStates, Sequences sequences) {
    Tensor states = firstStates;
    for (Layer layer : upper) {
      try (Tensor gates = workspace.linear(states, layer.input(), Activation.NONE)) {
        states.close();
        states = workspace.lstm(gates, layer.recurrence(), sequences);
      }
    }
    return states;
  }
}

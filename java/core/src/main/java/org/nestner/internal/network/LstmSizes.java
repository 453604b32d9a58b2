package org.nestner.internal.network;

import org.nestner.internal.backend.Lstm;

/** The sizes of an {@code nn.LSTM}; {@code hidden} is for each direction of a layer. */
public record LstmSizes(int hidden, int layers, boolean bidirectional) {
  public Lstm.Directions directions() {
    return bidirectional ? Lstm.Directions.BOTH : Lstm.Directions.FORWARD;
  }
}

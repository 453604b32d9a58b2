package org.nestner.internal.backend;

/** An LSTM layer's recurrent weights, in the form that one device computes with. */
public interface Lstm {
  int GATES = 4;

  /** Which ways a layer reads its sequences. */
  enum Directions {
    FORWARD,
    BACKWARD,
    BOTH;

    public int count() {
      return this == BOTH ? 2 : 1;
    }

    /** Whether the direction with this index reads from the last row to the first. */
    public boolean isBackward(int index) {
      return this == BACKWARD || index == 1;
    }
  }

  int hidden();

  Directions directions();

  default int outputs() {
    return directions().count() * hidden();
  }
}

package org.nestner.train.internal.bilstm;

import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.testing.ForwardingWorkspace;

/** Counts the steps that one-way LSTMs take. In a BiLSTM model those are the language models. */
final class CountingWorkspace extends ForwardingWorkspace {
  private long oneWaySteps;

  CountingWorkspace(Workspace inner) {
    super(inner);
  }

  long oneWaySteps() {
    return oneWaySteps;
  }

  @Override
  protected Tensor runLstm(Tensor gates, Lstm lstm, Sequences sequences) {
    oneWaySteps += lstm.directions() == Lstm.Directions.BOTH ? 0 : sequences.rows();
    return super.runLstm(gates, lstm, sequences);
  }
}

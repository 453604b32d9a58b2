package org.nestner.internal.network.embed;

import java.util.Arrays;
import java.util.List;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Formula;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.network.LayerLoader;

/**
 * One direction of an LSTM layer whose cells are clipped, and whose state is a clipped projection.
 */
final class ProjectedLstm {
  private final ElmoConfig config;
  private final boolean backward;
  private final Dense fromInput;
  private final Dense fromState;
  private final Dense projection;

  ProjectedLstm(ElmoConfig config, boolean backward, LayerLoader loader) {
    int gates = Lstm.GATES * config.cells();
    this.config = config;
    this.backward = backward;
    fromInput =
        loader.dense(
            loader.matrix("input_linearity.weight", gates, config.state()),
            loader.vector("state_linearity.bias", gates));
    fromState =
        loader.dense(
            loader.matrix("state_linearity.weight", gates, config.state()), new float[gates]);
    projection =
        loader.dense(
            loader.matrix("state_projection.weight", config.state(), config.cells()),
            new float[config.state()]);
  }

  /**
   * Each sequence starts from a zero state. The longest come first, so a step's rows are a prefix.
   */
  Tensor run(Workspace workspace, Tensor input, Sequences sequences) {
    int[] order = sequences.longestFirst();
    int[] rowOfStep = new int[sequences.rows()];
    Tensor cells = workspace.upload(Matrix.zeros(order.length, config.cells()));
    Tensor state = workspace.upload(Matrix.zeros(order.length, config.state()));
    try (Tensor inputGates = workspace.linear(input, fromInput, Activation.NONE);
        Tensor byStep = workspace.upload(Matrix.zeros(sequences.rows(), config.state()))) {
      for (int step = 0, done = 0; done < sequences.rows(); step++) {
        int[] rows = rowsAt(step, order, sequences);
        try (Tensor gates = gates(workspace, inputGates, rows, state);
            Tensor earlier = firstRows(workspace, cells, rows.length)) {
          state.close();
          cells = workspace.combine(Formula.NEXT_CELL, gates, earlier, (float) config.cellClip());
          state = project(workspace, gates, cells);
        }
        workspace.copy(state, byStep, done);
        for (int row : rows) {
          rowOfStep[row] = done++;
        }
      }
      cells.close();
      state.close();
      return workspace.gather(List.of(Lookup.of(byStep, RowLists.single(rowOfStep))));
    }
  }

  private int[] rowsAt(int step, int[] order, Sequences sequences) {
    return Arrays.stream(order)
        .takeWhile(each -> step < sequences.length(each))
        .map(each -> backward ? sequences.end(each) - 1 - step : sequences.start(each) + step)
        .toArray();
  }

  private Tensor gates(Workspace workspace, Tensor inputGates, int[] rows, Tensor state) {
    try (Tensor recurrent = workspace.linear(state, fromState, Activation.NONE)) {
      return workspace.gather(
          List.of(
              Lookup.of(inputGates, RowLists.single(rows)),
              Lookup.of(recurrent, RowLists.all(rows.length))));
    }
  }

  private Tensor project(Workspace workspace, Tensor gates, Tensor cells) {
    try (Tensor output = workspace.combine(Formula.CELL_OUTPUT, gates, cells);
        Tensor projected = workspace.linear(output, projection, Activation.NONE)) {
      return workspace.combine(Formula.MAXIMUM, projected, projected, (float) config.stateClip());
    }
  }

  /** Takes over the tensor. */
  private static Tensor firstRows(Workspace workspace, Tensor tensor, int rows) {
    if (tensor.rows() == rows) {
      return tensor;
    }
    try (tensor) {
      return workspace.gather(List.of(Lookup.of(tensor, RowLists.all(rows))));
    }
  }
}

package org.nestner.cuda.internal;

import java.util.Arrays;
import java.util.List;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;

/**
 * An LSTM layer's recurrent weights on the device, in the order that {@code lstm.cuh} describes.
 */
record CudaLstm(int hidden, Lstm.Directions directions, LstmPlan plan, long weights)
    implements Lstm {
  private static final int PANEL_UNITS = Panels.ROWS / GATES;
  private static final int STEP_SEQUENCES = 32;
  private static final int OUTBOX_WORDS = 512;

  static CudaLstm upload(
      List<Matrix> recurrent, Directions directions, LstmPlan plan, WeightStore store) {
    int hidden = recurrent.get(0).columns();
    store.expectRowsOf(directions.count() * GATES * hidden);
    Panels panels =
        new Panels(
            Grid.cover(plan.units(), PANEL_UNITS),
            plan.units(),
            row -> {
              int unit = row / Panels.ROWS * PANEL_UNITS + row % PANEL_UNITS;
              int gate = row % Panels.ROWS / PANEL_UNITS;
              return unit < hidden ? gate * hidden + unit : -1;
            });
    boolean halves = plan.kernel() != Kernel.LSTM_STEP_FLOAT;
    return new CudaLstm(hidden, directions, plan, panels.upload(recurrent, halves, store));
  }

  Tensor run(Tensor gates, Sequences sequences, DeviceArena arena, DeviceQueue queue) {
    DeviceTensor output = arena.tensor(gates.rows(), outputs());
    Call call =
        new Call(DeviceTensor.address(gates), output.address, arena.spans(sequences), queue);
    if (plan.isPersistent()) {
      runAtOnce(call, sequences.count(), arena);
    } else {
      runInSteps(call, sequences, arena);
    }
    return output;
  }

  private void runAtOnce(Call call, int count, DeviceArena arena) {
    int teams = Math.min(Grid.cover(count, LstmPlan.TEAM_SEQUENCES), plan.mostTeams());
    Grid grid = plan.kernel().grid(plan.teamBlocks(), teams, directions.count());
    if (plan.kernel() != Kernel.LSTM_GRID) {
      launch(call, grid, count);
      return;
    }
    try (DeviceTensor outboxes = arena.tensor(grid.x() * grid.y() * grid.z(), OUTBOX_WORDS)) {
      launch(call, grid, count, outboxes.address);
    }
  }

  private void runInSteps(Call call, Sequences sequences, DeviceArena arena) {
    int[] order = sequences.longestFirst();
    int panels = Grid.cover(hidden, PANEL_UNITS);
    try (DeviceTensor cells = arena.tensor(order.length, outputs())) {
      int running = order.length;
      for (int step = 0; step < sequences.length(order[0]); step++) {
        while (sequences.length(order[running - 1]) <= step) {
          running--;
        }
        Grid grid =
            plan.kernel().grid(panels, Grid.cover(running, STEP_SEQUENCES), directions.count());
        launch(call, grid, running, cells.address, step);
      }
    }
  }

  /** All LSTM kernels begin with the same parameters. */
  private void launch(Call call, Grid grid, int count, long... more) {
    int backwardMask = (directions.isBackward(0) ? 1 : 0) | (directions.isBackward(1) ? 2 : 0);
    long[] common = {call.gates, weights, call.output, call.spans, count, hidden, backwardMask};
    long[] all = Arrays.copyOf(common, common.length + more.length);
    System.arraycopy(more, 0, all, common.length, more.length);
    call.queue.launch(plan.kernel(), grid, all);
  }

  private record Call(long gates, long output, long spans, DeviceQueue queue) {}
}

package org.nestner.cuda.internal;

import java.util.List;
import org.nestner.Precision;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Tensor;

/** A linear layer on the device. */
record CudaDense(int inputs, int outputs, boolean halves, long weights, long bias)
    implements Dense {
  private static final int PATCH_ROWS = 32;
  private static final int TILE_ROWS = 64;
  private static final int TILE_OUTPUTS = 256;
  // Up to here, tiles would leave most multiprocessors idle.
  private static final int MOST_ROWS_IN_PATCHES = 128;

  static CudaDense upload(Matrix weights, float[] bias, Precision precision, WeightStore store) {
    store.expectRowsOf(Math.max(weights.rows(), weights.columns()));
    boolean halves = Panels.inHalves(List.of(weights), precision);
    Panels panels =
        new Panels(Grid.cover(weights.rows(), Panels.ROWS), weights.columns(), row -> row);
    return new CudaDense(
        weights.columns(),
        weights.rows(),
        halves,
        panels.upload(List.of(weights), halves, store),
        store.add(bias));
  }

  Tensor run(Tensor input, Activation activation, DeviceArena arena, DeviceQueue queue) {
    int rows = input.rows();
    DeviceTensor output = arena.tensor(rows, outputs);
    boolean tiled = halves && rows > MOST_ROWS_IN_PATCHES && outputs >= TILE_OUTPUTS / 2;
    Kernel kernel =
        tiled ? Kernel.LINEAR_HALF_TILED : halves ? Kernel.LINEAR_HALF_PATCH : Kernel.LINEAR_FLOAT;
    queue.launch(
        kernel,
        kernel.grid(
            Grid.cover(rows, tiled ? TILE_ROWS : PATCH_ROWS),
            Grid.cover(outputs, tiled ? TILE_OUTPUTS : Panels.ROWS),
            1),
        DeviceTensor.address(input),
        weights,
        bias,
        output.address,
        rows,
        inputs,
        outputs,
        number(activation));
    return output;
  }

  private static int number(Activation activation) {
    return switch (activation) {
      case NONE -> 0;
      case GELU -> 1;
      case GELU_TANH -> 2;
    };
  }
}

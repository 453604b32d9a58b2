package org.nestner.cuda.internal;

import java.util.List;
import org.nestner.Precision;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.KernelCodes;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Tensor;

/** A linear layer on the device. */
record CudaDense(int inputs, int outputs, boolean halves, long weights, long bias, Tiling tiling)
    implements Dense {
  private static final int CHUNK_COLUMNS = 32;

  static CudaDense upload(
      Matrix weights, float[] bias, Precision precision, WeightStore store, Tiling tiling) {
    store.expectRowsOf(Math.max(weights.rows(), weights.columns()));
    boolean halves = Panels.inHalves(List.of(weights), precision);
    Panels panels =
        new Panels(Grid.cover(weights.rows(), Panels.ROWS), weights.columns(), row -> row);
    return new CudaDense(
        weights.columns(),
        weights.rows(),
        halves,
        panels.upload(List.of(weights), halves, store),
        store.add(bias),
        tiling);
  }

  Tensor run(Tensor input, Activation activation, DeviceArena arena, DeviceQueue queue) {
    int rows = input.rows();
    DeviceTensor output = arena.tensor(rows, outputs);
    Tiling.Tile tile = tiling.choose(rows, outputs, halves);
    try (DeviceTensor slabs =
        tile.kernel() == Kernel.LINEAR_HALF_PIPED ? inHalves(input, tile, arena, queue) : null) {
      queue.launch(
          tile.kernel(),
          tile.grid(rows, outputs),
          DeviceTensor.address(slabs == null ? input : slabs),
          weights,
          bias,
          output.address,
          rows,
          inputs,
          outputs,
          KernelCodes.of(activation));
    }
    return output;
  }

  private DeviceTensor inHalves(
      Tensor input, Tiling.Tile tile, DeviceArena arena, DeviceQueue queue) {
    int tiles = Grid.cover(input.rows(), tile.rows());
    int chunks = Grid.cover(inputs, CHUNK_COLUMNS);
    DeviceTensor slabs = arena.tensor(tiles * tile.rows(), chunks * CHUNK_COLUMNS / 2);
    queue.launch(
        Kernel.TO_SLABS,
        Kernel.TO_SLABS.grid(tiles, chunks, 1),
        DeviceTensor.address(input),
        slabs.address,
        input.rows(),
        inputs);
    return slabs;
  }
}

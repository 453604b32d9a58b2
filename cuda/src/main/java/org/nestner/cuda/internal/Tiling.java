package org.nestner.cuda.internal;

import java.util.List;

/**
 * Chooses a product's kernel: the largest tile that still gives each multiprocessor a block.
 *
 * @param pipelined whether the largest tile takes its inputs in fp16, through a pipeline of copies
 */
record Tiling(int wantedBlocks, boolean pipelined) {
  static final int FEW_BLOCKS = 3;

  record Tile(Kernel kernel, int rows, int outputs) {
    Grid grid(int allRows, int allOutputs) {
      return kernel.grid(Grid.cover(allRows, rows), Grid.cover(allOutputs, outputs), 1);
    }
  }

  Tile choose(int rows, int outputs, boolean halves) {
    if (!halves) {
      return new Tile(Kernel.LINEAR_FLOAT, 32, Panels.ROWS);
    }
    Tile large = new Tile(pipelined ? Kernel.LINEAR_HALF_PIPED : Kernel.LINEAR_HALF_TILED, 64, 256);
    for (Tile tile : List.of(large, new Tile(Kernel.LINEAR_HALF_SMALL, 32, 128))) {
      Grid grid = tile.grid(rows, outputs);
      if (outputs >= tile.outputs() / 2 && (long) grid.x() * grid.y() >= wantedBlocks) {
        return tile;
      }
    }
    return new Tile(Kernel.LINEAR_HALF_PATCH, 32, Panels.ROWS);
  }
}

package org.nestner.internal.simd;

import org.nestner.internal.backend.Tensor;

/** A tensor in native memory. */
final class NativeTensor extends Tensor {
  final Arena.Block block;

  NativeTensor(int rows, int width, Arena.Block block) {
    super(rows, width);
    this.block = block;
  }

  static long address(Tensor tensor, int row, int column) {
    return ((NativeTensor) tensor).block.address
        + Float.BYTES * ((long) row * tensor.width() + column);
  }

  static long address(Tensor tensor) {
    return address(tensor, 0, 0);
  }

  @Override
  protected void release() {
    block.close();
  }
}

package org.nestner.cuda.internal;

import java.util.function.Consumer;
import org.nestner.internal.backend.Tensor;

/** Rows of 32-bit words in device memory. */
final class DeviceTensor extends Tensor {
  final long address;

  private final Consumer<DeviceTensor> owner;

  /** {@code owner} is told when the tensor is closed. */
  DeviceTensor(int rows, int width, long address, Consumer<DeviceTensor> owner) {
    super(rows, width);
    this.address = address;
    this.owner = owner;
  }

  static long address(Tensor tensor) {
    return ((DeviceTensor) tensor).address;
  }

  static long bytes(int rows, int width) {
    return (long) Float.BYTES * rows * width;
  }

  @Override
  protected void release() {
    owner.accept(this);
  }
}

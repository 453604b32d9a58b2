package org.nestner.internal.ejml;

import org.ejml.data.FMatrixRMaj;
import org.ejml.dense.row.CommonOps_FDRM;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Tensor;

/** A tensor that the garbage collector frees. */
final class HeapTensor extends Tensor {
  final float[] values;

  HeapTensor(int rows, int width) {
    super(rows, width);
    values = new float[Math.multiplyExact(rows, width)];
  }

  static HeapTensor copyOf(Matrix matrix) {
    HeapTensor tensor = new HeapTensor(matrix.rows(), matrix.columns());
    System.arraycopy(matrix.values(), 0, tensor.values, 0, tensor.values.length);
    return tensor;
  }

  static float[] valuesOf(Tensor tensor) {
    return ((HeapTensor) tensor).values;
  }

  /** Copies a block out, because EJML has no views. */
  FMatrixRMaj block(int firstRow, int rows, int firstColumn, int columns) {
    FMatrixRMaj block = new FMatrixRMaj(rows, columns);
    CommonOps_FDRM.extract(
        matrix(), firstRow, firstRow + rows, firstColumn, firstColumn + columns, block);
    return block;
  }

  void setBlock(int firstRow, int firstColumn, FMatrixRMaj block) {
    CommonOps_FDRM.insert(block, matrix(), firstRow, firstColumn);
  }

  private FMatrixRMaj matrix() {
    return FMatrixRMaj.wrap(rows(), width(), values);
  }

  @Override
  protected void release() {}
}

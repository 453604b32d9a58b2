package org.nestner.internal.backend;

/** A row-major fp32 matrix in a backend's memory. Only {@code copy} changes one. */
public abstract class Tensor implements AutoCloseable {
  private final int rows;
  private final int width;
  private boolean closed;

  protected Tensor(int rows, int width) {
    this.rows = rows;
    this.width = width;
  }

  public final int rows() {
    return rows;
  }

  public final int width() {
    return width;
  }

  /** Lets its workspace reuse the memory for later operations, without waiting for a reset. */
  @Override
  public final void close() {
    if (!closed) {
      closed = true;
      release();
    }
  }

  protected abstract void release();

  final void requireOpen() {
    if (closed) {
      throw new IllegalStateException("The tensor is closed");
    }
  }
}

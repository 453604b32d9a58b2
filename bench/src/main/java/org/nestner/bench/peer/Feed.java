package org.nestner.bench.peer;

import java.nio.ByteBuffer;
import org.nestner.internal.backend.Matrix;

/** One input of a graph: exactly one of {@code floats} and {@code integers} is not empty. */
@SuppressWarnings("ArrayRecordComponent")
public record Feed(String name, float[] floats, int[] integers, long[] shape) {
  static Feed of(String name, Matrix values) {
    return of(name, values.values(), values.rows(), values.columns());
  }

  static Feed of(String name, float[] values, long... shape) {
    return new Feed(name, values, new int[0], shape);
  }

  static Feed of(String name, int[] values, long... shape) {
    return new Feed(name, new float[0], values, shape);
  }

  static Feed vector(String name, int[] values) {
    return of(name, values, values.length);
  }

  boolean isFloat() {
    return floats.length > 0;
  }

  int bytes() {
    return Float.BYTES * (floats.length + integers.length);
  }

  /** Fills a buffer from its position on, and leaves that where it is. */
  void writeTo(ByteBuffer buffer) {
    buffer.asFloatBuffer().put(floats);
    buffer.asIntBuffer().put(integers);
  }
}

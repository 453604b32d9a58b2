package org.nestner.importer.internal.container;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.nestner.ModelException;
import org.nestner.importer.internal.Failure;
import org.nestner.internal.model.Safetensors;

/** A tensor that is still in its file, which must stay open until the values are read. */
public final class StoredTensor {
  private static final int CHUNK_BYTES = 1 << 16;
  private static final int MOST_VALUES = Integer.MAX_VALUE - 8;
  // A stride of zero lets a few bytes declare any size.
  private static final int MOST_REPEATED_VALUES = 1 << 22;

  private final String name;
  private final Safetensors.Type type;
  private final int[] shape;
  private final long[] strides;
  private final Bytes storage;
  private final long offset;
  private final Failure failure;

  /** A view whose offset and strides count elements of the storage. */
  StoredTensor(
      String name,
      Safetensors.Type type,
      long[] shape,
      long[] strides,
      Bytes storage,
      long offset,
      Failure failure) {
    this.name = name;
    this.type = type;
    this.shape = Arrays.stream(shape).mapToInt(size -> (int) size).toArray();
    this.strides = strides;
    this.storage = storage;
    this.offset = offset;
    this.failure = failure;
    // Doubles cannot overflow here, and are exact for any size that a file can have.
    double count = 1;
    double last = (double) offset;
    for (int axis = 0; axis < shape.length; axis++) {
      count *= (double) shape[axis];
      last += (shape[axis] - 1.0) * (double) strides[axis];
    }
    long stored = storage.length() / type.bytes;
    if (Arrays.stream(shape).anyMatch(size -> size > MOST_VALUES)
        || count > (double) Math.max(stored, MOST_REPEATED_VALUES)
        || (count > 0 && last >= (double) stored)) {
      throw invalid(
          "declares the shape %s, but its storage has %s values"
              .formatted(Arrays.toString(shape), stored));
    }
  }

  static long[] rowMajorStrides(long[] shape) {
    long[] strides = new long[shape.length];
    long stride = 1;
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      strides[axis] = stride;
      stride *= shape[axis];
    }
    return strides;
  }

  /** What stands in for a part that a model does without. */
  public static StoredTensor zeros(String name, Failure failure, int... shape) {
    return of(name, failure, new float[Arrays.stream(shape).reduce(1, Math::multiplyExact)], shape);
  }

  private static StoredTensor of(String name, Failure failure, float[] values, int... shape) {
    ByteBuffer bytes =
        ByteBuffer.allocate(Float.BYTES * values.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(values);
    long[] sizes = Arrays.stream(shape).asLongStream().toArray();
    return new StoredTensor(
        name,
        Safetensors.Type.F32,
        sizes,
        rowMajorStrides(sizes),
        Bytes.of(bytes.array()),
        0,
        failure);
  }

  /** One of {@code count} tensors of the given shape that are stacked in this one. */
  public StoredTensor part(int index, int count, int... partShape) {
    int[] whole = partShape.clone();
    whole[0] *= count;
    requireShape(whole);
    return new StoredTensor(
        name,
        type,
        Arrays.stream(partShape).asLongStream().toArray(),
        strides,
        storage,
        offset + index * strides[0] * partShape[0],
        failure);
  }

  /** The weight of an {@code nn.Conv1d}, with the columns of each of its places in turn. */
  public StoredTensor convolutionAsMatrix() {
    if (shape.length != 3) {
      throw invalid("has the shape " + shape() + ", but must be a convolution's");
    }
    StoredTensor swapped =
        new StoredTensor(
            name,
            type,
            new long[] {shape[0], shape[2], shape[1]},
            new long[] {strides[0], strides[2], strides[1]},
            storage,
            offset,
            failure);
    return of(name, failure, swapped.weights(), shape[0], shape[1] * shape[2]);
  }

  public String name() {
    return name;
  }

  public Safetensors.Type type() {
    return type;
  }

  public List<Integer> shape() {
    return Arrays.stream(shape).boxed().toList();
  }

  /** The height of a matrix. */
  public int rows() {
    return matrixShape()[0];
  }

  /** The width of a matrix. */
  public int columns() {
    return matrixShape()[1];
  }

  /** Returns this tensor, or refuses it if it has another shape. */
  public StoredTensor requireShape(int... expected) {
    if (!Arrays.equals(shape, expected)) {
      throw invalid(
          "has the shape %s, but must have %s".formatted(shape(), Arrays.toString(expected)));
    }
    return this;
  }

  /** The values in row-major order. They may be NaN or infinite. */
  public float[] read() {
    return load(false);
  }

  /** The values in row-major order, or a refusal if they are not all finite floating point. */
  public float[] weights() {
    requireFloatingPoint();
    return load(true);
  }

  /** Hands over the {@link #weights()} of a vector or a matrix, a few rows at a time. */
  public void feed(Consumer<float[]> sink) {
    feedRows(0, shape[0], sink);
  }

  /** Like {@link #feed}, for the rows from {@code from} up to {@code to}. */
  public void feedRows(int from, int to, Consumer<float[]> sink) {
    requireFloatingPoint();
    int columns = shape.length == 1 ? 1 : columns();
    if (!isRowMajor()) {
      float[] all = weights();
      sink.accept(
          to - from == shape[0] ? all : Arrays.copyOfRange(all, from * columns, to * columns));
      return;
    }
    int rowsAtOnce = Math.max(1, CHUNK_BYTES / type.bytes / columns);
    try (InputStream in = open((long) from * columns)) {
      for (int row = from, step; row < to; row += step) {
        step = Math.min(rowsAtOnce, to - row);
        float[] values = new float[step * columns];
        decode(in, values);
        requireFinite(values);
        sink.accept(values);
      }
      storage.verify();
    } catch (IOException e) {
      throw failure.because(e);
    }
  }

  /** The exception for a problem with this tensor, such as "must be square". */
  public ModelException invalid(String problem) {
    return failure.apply("tensor \"" + name + "\" " + problem);
  }

  private int[] matrixShape() {
    if (shape.length != 2 || shape[0] == 0 || shape[1] == 0) {
      throw invalid("has the shape " + shape() + ", but must be a matrix");
    }
    return shape;
  }

  private void requireFloatingPoint() {
    switch (type) {
      case F16, BF16, F32, F64 -> {}
      default -> throw invalid("is " + type + "; weights must be F16, BF16, F32 or F64");
    }
  }

  private float[] load(boolean mustBeFinite) {
    float[] values = allocate(Arrays.stream(shape).asLongStream().reduce(1, (a, b) -> a * b));
    try {
      if (values.length > 0 && isRowMajor()) {
        decodeFromStart(values);
      } else if (values.length > 0) {
        gather(values);
      }
      if (mustBeFinite) {
        requireFinite(values);
      }
      storage.verify();
    } catch (IOException e) {
      throw failure.because(e);
    }
    return values;
  }

  private void requireFinite(float[] values) {
    for (float value : values) {
      if (!Float.isFinite(value)) {
        throw invalid("holds " + value + "; weights must be finite");
      }
    }
  }

  private float[] allocate(long count) {
    if (count > MOST_VALUES) {
      throw invalid("has " + count + " values; at most " + MOST_VALUES + " are supported");
    }
    return new float[(int) count];
  }

  private boolean isRowMajor() {
    long[] expected = rowMajorStrides(Arrays.stream(shape).asLongStream().toArray());
    return IntStream.range(0, shape.length)
        .allMatch(axis -> shape[axis] == 1 || strides[axis] == expected[axis]);
  }

  private InputStream open(long skipped) throws IOException {
    return storage.open((offset + skipped) * type.bytes);
  }

  private void decodeFromStart(float[] into) throws IOException {
    try (InputStream in = open(0)) {
      decode(in, into);
    }
  }

  private void decode(InputStream in, float[] into) throws IOException {
    byte[] chunk = new byte[CHUNK_BYTES];
    for (int done = 0, step; done < into.length; done += step) {
      step = Math.min(into.length - done, CHUNK_BYTES / type.bytes);
      int length = step * type.bytes;
      if (in.readNBytes(chunk, 0, length) < length) {
        throw new EOFException();
      }
      type.decode(ByteBuffer.wrap(chunk, 0, length).order(ByteOrder.LITTLE_ENDIAN), into, done);
    }
  }

  private void gather(float[] into) throws IOException {
    long reach = 1;
    for (int axis = 0; axis < shape.length; axis++) {
      reach += (shape[axis] - 1) * strides[axis];
    }
    float[] source = allocate(reach);
    decodeFromStart(source);
    for (int i = 0; i < into.length; i++) {
      long position = 0;
      for (int axis = shape.length - 1, rest = i; axis >= 0; axis--) {
        position += rest % shape[axis] * strides[axis];
        rest /= shape[axis];
      }
      into[i] = source[(int) position];
    }
  }
}

package org.nestner.internal.model;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.nestner.ModelException;
import org.nestner.Precision;
import org.nestner.internal.backend.Matrix;

/**
 * A model's tensors as finite fp32 values, each checked against the shape that its config implies.
 */
public final class Weights {
  static final String SCALE_SUFFIX = ".scale";

  private final Safetensors file;
  private final Function<String, ModelException> failure;
  private final Set<String> unread;

  Weights(ByteSource source, Function<String, ModelException> failure) {
    this.file = Safetensors.open(source, failure);
    this.failure = failure;
    this.unread = new TreeSet<>(file.entries().keySet());
  }

  public Matrix matrix(String name, int rows, int columns) {
    Safetensors.Entry entry = entry(name, List.of((long) rows, (long) columns));
    float[] values = file.read(entry);
    if (entry.type() == Safetensors.Type.I8) {
      float[] scales = vector(name + SCALE_SUFFIX, rows);
      for (int row = 0; row < rows; row++) {
        scale(values, row * columns, columns, scales[row]);
      }
    }
    return new Matrix(rows, columns, requireFinite(name, values));
  }

  /** A matrix as it is stored, if that is in int8. */
  public Optional<Int8Table> int8Table(String name, int rows, int columns) {
    Safetensors.Entry entry = entry(name, List.of((long) rows, (long) columns));
    if (entry.type() != Safetensors.Type.I8) {
      return Optional.empty();
    }
    float[] scales = vector(name + SCALE_SUFFIX, rows);
    float[] largest = scales.clone();
    scale(largest, 0, rows, Byte.MIN_VALUE);
    requireFinite(name, largest);
    return Optional.of(new Int8Table(columns, file.bytesOf(entry), scales));
  }

  public float[] vector(String name, int length) {
    return requireFinite(name, file.read(entry(name, List.of((long) length))));
  }

  /**
   * Refuses a file with tensors that the network has no use for: its config is not the right one.
   */
  public void requireAllRead() {
    if (!unread.isEmpty()) {
      throw mismatch("tensor \"" + unread.iterator().next() + "\" has no place in config.json");
    }
  }

  private Safetensors.Entry entry(String name, List<Long> shape) {
    Safetensors.Entry entry = file.entries().get(name);
    if (entry == null) {
      throw mismatch("tensor \"" + name + "\" is missing, but config.json needs it");
    }
    if (!entry.shape().equals(shape)) {
      throw mismatch(
          "tensor \"%s\" has shape %s, but config.json needs %s"
              .formatted(name, entry.shape(), shape));
    }
    boolean supported =
        switch (entry.type()) {
          case F32, F16 -> true;
          case I8 -> shape.size() == 2;
          default -> false;
        };
    if (!supported) {
      throw failure.apply(
          "tensor \"" + name + "\" is " + entry.type() + ", not F32, F16 or a matrix of I8");
    }
    unread.remove(name);
    return entry;
  }

  private static void scale(float[] values, int from, int count, float scale) {
    for (int i = from; i < from + count; i++) {
      values[i] *= scale;
    }
  }

  private float[] requireFinite(String name, float[] values) {
    for (float value : values) {
      if (!Float.isFinite(value)) {
        throw failure.apply("tensor \"" + name + "\" holds " + value + "; weights must be finite");
      }
    }
    return values;
  }

  private ModelException mismatch(String problem) {
    return failure.apply(problem + ". Use files from the same export");
  }

  /** The shape of each tensor. The scales of a matrix in int8 count as part of it. */
  public Map<String, List<Integer>> shapes() {
    Map<String, List<Integer>> shapes = new LinkedHashMap<>();
    file.entries()
        .forEach(
            (name, entry) ->
                shapes.put(name, entry.shape().stream().map(Math::toIntExact).toList()));
    shapes.keySet().removeIf(name -> name.endsWith(SCALE_SUFFIX));
    return shapes;
  }

  /** The number format of the largest tensor. */
  public Precision storage() {
    return switch (Collections.max(
            file.entries().values(), Comparator.comparingLong(Safetensors.Entry::bytes))
        .type()) {
      case I8 -> Precision.INT8;
      case F16 -> Precision.FP16;
      default -> Precision.FP32;
    };
  }
}

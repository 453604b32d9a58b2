package org.nestner.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.nestner.ModelException;
import org.nestner.Precision;
import org.nestner.internal.Names;
import org.nestner.internal.json.Json;

/** Writes {@code model.safetensors}, fetching values only as it writes them. */
public final class WeightsWriter {
  private static final int BUFFER_BYTES = 1 << 16;

  /** A tensor's values in row-major order, which need never be in memory all at once. */
  public interface Chunks {
    /** Hands over any number of whole rows at a time. The sink may keep the arrays. */
    void feed(Consumer<float[]> sink);

    static Chunks whole(Supplier<float[]> values) {
      return sink -> sink.accept(values.get());
    }
  }

  private record Item(String name, List<Integer> shape, Precision storage, Chunks values) {
    long count() {
      return shape.stream().mapToLong(size -> size).reduce(1, Math::multiplyExact);
    }
  }

  private final List<Item> items = new ArrayList<>();

  /**
   * Adds a matrix, or a vector, which is always in fp32. A matrix in int8 gets a second tensor,
   * {@code NAME.scale}, with a scale a row.
   */
  public void tensor(String name, List<Integer> shape, Precision storage, Chunks values) {
    items.add(new Item(name, shape, shape.size() == 1 ? Precision.FP32 : storage, values));
  }

  /** Stores the chosen matrices, of those added so far, in another number format. */
  public void storeAs(Predicate<String> chosen, Precision storage) {
    items.replaceAll(
        item ->
            item.shape().size() > 1 && chosen.test(item.name())
                ? new Item(item.name(), item.shape(), storage, item.values())
                : item);
  }

  public void matrix(
      String name, int rows, int columns, Precision storage, Supplier<float[]> values) {
    tensor(name, List.of(rows, columns), storage, Chunks.whole(values));
  }

  public void vector(String name, int length, Supplier<float[]> values) {
    tensor(name, List.of(length), Precision.FP32, Chunks.whole(values));
  }

  void writeTo(OutputStream out) throws IOException {
    byte[] header = header();
    out.write(littleEndian(Long.BYTES).putLong(header.length).array());
    out.write(header);
    try {
      for (Item item : items) {
        Encoder encoder = new Encoder(item, out);
        item.values().feed(encoder::write);
        encoder.finish();
      }
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private byte[] header() {
    ObjectNode header = Json.object();
    long offset = 0;
    for (Item item : items) {
      Safetensors.Type type =
          switch (item.storage()) {
            case FP32 -> Safetensors.Type.F32;
            case FP16 -> Safetensors.Type.F16;
            case INT8 -> Safetensors.Type.I8;
          };
      offset = describe(header, item.name(), type, item.shape(), offset, item.count());
      if (item.storage() == Precision.INT8) {
        List<Integer> rows = item.shape().subList(0, 1);
        String name = item.name() + Weights.SCALE_SUFFIX;
        offset = describe(header, name, Safetensors.Type.F32, rows, offset, rows.get(0));
      }
    }
    String text = header.toString();
    int padding = Math.floorMod(-text.getBytes(UTF_8).length, Long.BYTES);
    return (text + " ".repeat(padding)).getBytes(UTF_8);
  }

  private static long describe(
      ObjectNode header,
      String name,
      Safetensors.Type type,
      List<Integer> shape,
      long offset,
      long count) {
    if (header.has(name)) {
      throw new IllegalArgumentException("Two tensors are named " + name);
    }
    ObjectNode entry = header.putObject(name).put("dtype", type.name());
    shape.forEach(entry.putArray("shape")::add);
    long end = offset + count * type.bytes;
    entry.putArray("data_offsets").add(offset).add(end);
    return end;
  }

  private static ByteBuffer littleEndian(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Checks and converts the values of one tensor. */
  private static final class Encoder {
    private final Item item;
    private final OutputStream out;
    private final ByteBuffer buffer = littleEndian(BUFFER_BYTES);
    private final int rows;
    private final int columns;
    private final float[] scales;
    private int row;

    Encoder(Item item, OutputStream out) {
      this.item = item;
      this.out = out;
      this.rows = item.shape().get(0);
      this.columns = (int) (item.count() / rows);
      this.scales = new float[item.storage() == Precision.INT8 ? rows : 0];
    }

    void write(float[] values) {
      requireShape(values.length % columns == 0 && values.length / columns <= rows - row);
      for (int from = 0; from < values.length; from += columns, row++) {
        float scale = Math.max(Float.MIN_NORMAL, largest(values, from) / Byte.MAX_VALUE);
        if (item.storage() == Precision.INT8) {
          scales[row] = scale;
        }
        for (int i = from; i < from + columns; i++) {
          switch (item.storage()) {
            case FP32 -> room().putFloat(values[i]);
            case FP16 -> room().putShort(Half.fromFloat(values[i]));
            case INT8 -> room().put((byte) Math.round(values[i] / scale));
          }
        }
      }
    }

    void finish() {
      requireShape(row == rows);
      for (float scale : scales) {
        room().putFloat(scale);
      }
      flush();
    }

    /** The largest magnitude in a row, all of whose values must fit the number format. */
    private float largest(float[] values, int from) {
      float limit = item.storage() == Precision.FP16 ? Half.MAX_VALUE : Float.MAX_VALUE;
      float largest = 0;
      for (int i = from; i < from + columns; i++) {
        if (!(Math.abs(values[i]) <= limit)) {
          throw new ModelException(
              "Tensor \"%s\" holds %s, which cannot be stored as an %s weight."
                  .formatted(item.name(), values[i], Names.of(item.storage())));
        }
        largest = Math.max(largest, Math.abs(values[i]));
      }
      return largest;
    }

    private void requireShape(boolean fits) {
      if (!fits) {
        throw new IllegalArgumentException(
            item.name() + " does not have the shape " + item.shape());
      }
    }

    private ByteBuffer room() {
      if (buffer.remaining() < Float.BYTES) {
        flush();
      }
      return buffer;
    }

    private void flush() {
      try {
        out.write(buffer.array(), buffer.arrayOffset(), buffer.position());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      buffer.clear();
    }
  }
}

package org.nestner.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.nestner.ModelException;
import org.nestner.Precision;
import org.nestner.internal.Names;
import org.nestner.internal.json.Json;

/** Writes {@code model.safetensors}, fetching one tensor's values at a time. */
public final class WeightsWriter {
  private static final int CHUNK_BYTES = 1 << 16;

  private record Item(
      String name, List<Integer> shape, Precision storage, Supplier<float[]> values) {
    long count() {
      return shape.stream().mapToLong(size -> size).reduce(1, Math::multiplyExact);
    }
  }

  private final List<Item> items = new ArrayList<>();

  /** Adds a matrix. In int8 it gets a second tensor, {@code NAME.scale}, with a scale a row. */
  public void matrix(
      String name, int rows, int columns, Precision storage, Supplier<float[]> values) {
    items.add(new Item(name, List.of(rows, columns), storage, values));
  }

  /** Adds a vector, always in fp32. */
  public void vector(String name, int length, Supplier<float[]> values) {
    items.add(new Item(name, List.of(length), Precision.FP32, values));
  }

  void writeTo(OutputStream out) throws IOException {
    byte[] header = header();
    ByteBuffer chunk = ByteBuffer.allocate(CHUNK_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    out.write(chunk.putLong(header.length).array(), 0, Long.BYTES);
    out.write(header);
    chunk.clear();
    for (Item item : items) {
      writeValues(item, chunk, out);
    }
    out.write(chunk.array(), chunk.arrayOffset(), chunk.position());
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

  private static void writeValues(Item item, ByteBuffer chunk, OutputStream out)
      throws IOException {
    float[] values = checkedValues(item);
    float[] scales = item.storage() == Precision.INT8 ? rowScales(item, values) : new float[0];
    int columns = values.length / item.shape().get(0);
    for (int i = 0; i < values.length; i++) {
      makeRoom(chunk, out);
      switch (item.storage()) {
        case FP32 -> chunk.putFloat(values[i]);
        case FP16 -> chunk.putShort(Half.fromFloat(values[i]));
        case INT8 -> chunk.put((byte) Math.round(values[i] / scales[i / columns]));
      }
    }
    for (float scale : scales) {
      makeRoom(chunk, out);
      chunk.putFloat(scale);
    }
  }

  private static float[] checkedValues(Item item) {
    float[] values = item.values().get();
    if (values.length != item.count()) {
      throw new IllegalArgumentException(item.name() + " does not have the shape " + item.shape());
    }
    float limit = item.storage() == Precision.FP16 ? Half.MAX_VALUE : Float.MAX_VALUE;
    for (float value : values) {
      if (!(Math.abs(value) <= limit)) {
        throw new ModelException(
            "Tensor \"%s\" holds %s, which cannot be stored as an %s weight."
                .formatted(item.name(), value, Names.of(item.storage())));
      }
    }
    return values;
  }

  private static float[] rowScales(Item item, float[] values) {
    float[] scales = new float[item.shape().get(0)];
    Arrays.fill(scales, Float.MIN_NORMAL);
    int columns = values.length / scales.length;
    for (int i = 0; i < values.length; i++) {
      scales[i / columns] = Math.max(scales[i / columns], Math.abs(values[i]) / Byte.MAX_VALUE);
    }
    return scales;
  }

  private static void makeRoom(ByteBuffer chunk, OutputStream out) throws IOException {
    if (chunk.remaining() < Float.BYTES) {
      out.write(chunk.array(), chunk.arrayOffset(), chunk.position());
      chunk.clear();
    }
  }
}

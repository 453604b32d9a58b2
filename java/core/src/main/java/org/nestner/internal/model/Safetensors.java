package org.nestner.internal.model;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import org.nestner.internal.FileErrors;
import org.nestner.internal.json.JsonObject;

/** A safetensors file whose header has been checked against its size: no gaps and no overlaps. */
public final class Safetensors {
  private static final int LONGEST_HEADER = 16 << 20;
  private static final int CHUNK_BYTES = 1 << 20;

  /** The element types of the format. */
  public enum Type {
    BOOL(1),
    U8(1),
    I8(1),
    I16(2),
    I32(4),
    I64(8),
    F16(2),
    BF16(2),
    F32(4),
    F64(8);

    public final int bytes;

    Type(int bytes) {
      this.bytes = bytes;
    }

    /** Converts the elements of a little-endian buffer. */
    public void decode(ByteBuffer source, float[] into, int at) {
      int count = source.remaining() / bytes;
      if (this == F32) {
        source.asFloatBuffer().get(into, at, count);
        return;
      }
      if (this == I8 && source.hasArray()) {
        byte[] values = source.array();
        for (int i = 0, from = source.arrayOffset() + source.position(); i < count; i++) {
          into[at + i] = values[from + i];
        }
        return;
      }
      for (int i = at; i < at + count; i++) {
        into[i] =
            switch (this) {
              case BOOL, U8 -> Byte.toUnsignedInt(source.get());
              case I8 -> source.get();
              case I16 -> source.getShort();
              case I32 -> (float) source.getInt();
              case I64 -> (float) source.getLong();
              case F16 -> Half.toFloat(source.getShort());
              case BF16 -> Float.intBitsToFloat(source.getShort() << 16);
              case F32 -> source.getFloat();
              case F64 -> (float) source.getDouble();
            };
      }
    }
  }

  /** Where a tensor lies in the file. */
  public record Entry(String name, Type type, List<Long> shape, long offset, long bytes) {}

  private final ByteSource source;
  private final Map<String, Entry> entries;
  private final Function<String, ? extends RuntimeException> failure;

  private Safetensors(
      ByteSource source,
      Map<String, Entry> entries,
      Function<String, ? extends RuntimeException> failure) {
    this.source = source;
    this.entries = entries;
    this.failure = failure;
  }

  /** Reads the header; {@code failure} turns a problem into the exception to throw. */
  public static Safetensors open(
      ByteSource source, Function<String, ? extends RuntimeException> failure) {
    try {
      long length = source.read(0, Long.BYTES).getLong();
      if (length < 2 || length > Math.min(LONGEST_HEADER, source.size() - Long.BYTES)) {
        throw failure.apply(
            "it declares a header of %s bytes in a file of %s; it is cut short or not safetensors"
                .formatted(Long.toUnsignedString(length), source.size()));
      }
      JsonObject header = JsonObject.parse(source.read(Long.BYTES, (int) length).array(), failure);
      Map<String, Entry> entries = new LinkedHashMap<>();
      for (String name : header.keys()) {
        if (!name.equals("__metadata__")) {
          entries.put(name, entry(name, header.object(name), Long.BYTES + length));
        }
      }
      requireTiling(entries.values(), Long.BYTES + length, source.size(), failure);
      return new Safetensors(source, entries, failure);
    } catch (IOException e) {
      throw failure.apply(FileErrors.reason(e));
    }
  }

  public Map<String, Entry> entries() {
    return Collections.unmodifiableMap(entries);
  }

  /** A tensor's values in row-major order. They may be NaN or infinite. */
  public float[] read(Entry entry) {
    float[] values = new float[count(entry)];
    forEachChunk(entry, (chunk, at) -> entry.type().decode(chunk, values, at));
    return values;
  }

  /** The values of a tensor of {@link Type#I8}, in row-major order. */
  ByteBuffer bytesOf(Entry entry) {
    try {
      return source.view(entry.offset(), count(entry));
    } catch (IOException e) {
      throw failure.apply(FileErrors.reason(e));
    }
  }

  private int count(Entry entry) {
    long count = entry.bytes() / entry.type().bytes;
    if (count > Integer.MAX_VALUE - 8) {
      throw failure.apply("tensor \"" + entry.name() + "\" has too many values: " + count);
    }
    return (int) count;
  }

  /** Hands over each chunk with the index of its first value. */
  private void forEachChunk(Entry entry, ObjIntConsumer<ByteBuffer> sink) {
    try {
      for (long done = 0; done < entry.bytes(); done += CHUNK_BYTES) {
        int length = (int) Math.min(CHUNK_BYTES, entry.bytes() - done);
        sink.accept(source.view(entry.offset() + done, length), (int) (done / entry.type().bytes));
      }
    } catch (IOException e) {
      throw failure.apply(FileErrors.reason(e));
    }
  }

  private static Entry entry(String name, JsonObject json, long dataStart) {
    Type type = json.choice("dtype", Type.class);
    long[] shape = json.sizes("shape");
    long[] range = json.sizes("data_offsets");
    // A double cannot overflow here, and is exact for any size that a file can have.
    double bytes = type.bytes;
    for (long size : shape) {
      bytes *= (double) size;
    }
    if (range.length != 2 || (double) (range[1] - range[0]) != bytes) {
      throw json.invalid("data_offsets", "does not fit the shape " + Arrays.toString(shape));
    }
    List<Long> sizes = Arrays.stream(shape).boxed().toList();
    return new Entry(name, type, sizes, dataStart + range[0], range[1] - range[0]);
  }

  private static void requireTiling(
      Collection<Entry> entries,
      long dataStart,
      long fileSize,
      Function<String, ? extends RuntimeException> failure) {
    List<Entry> ordered = new ArrayList<>(entries);
    ordered.sort(Comparator.comparingLong(Entry::offset).thenComparingLong(Entry::bytes));
    long end = dataStart;
    for (Entry entry : ordered) {
      if (entry.offset() != end) {
        throw failure.apply("tensor \"" + entry.name() + "\" overlaps another or follows a gap");
      }
      if (entry.bytes() > fileSize - end) {
        throw failure.apply("the file is cut short inside tensor \"" + entry.name() + "\"");
      }
      end += entry.bytes();
    }
    if (end != fileSize) {
      throw failure.apply((fileSize - end) + " bytes follow the last tensor");
    }
  }
}

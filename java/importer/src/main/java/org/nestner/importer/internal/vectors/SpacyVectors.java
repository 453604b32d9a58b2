package org.nestner.importer.internal.vectors;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.MurmurHash2;
import org.nestner.importer.internal.JsonFiles;
import org.nestner.internal.model.ByteSource;

/**
 * Reads the vectors of a spaCy model: {@code vocab/vectors} is a NumPy array, {@code vocab/key2row}
 * maps the hash of each word to its row, and {@code vocab/strings.json} lists the words.
 */
final class SpacyVectors {
  private static final Pattern HEADER =
      Pattern.compile(
          "'descr': '<f4', 'fortran_order': False, 'shape': \\((\\d{1,9}), (\\d{1,4})\\)");
  private static final int PREAMBLE_BYTES = 10;

  private record Row(String word, long index) {}

  private SpacyVectors() {}

  /** Reads from a model's folder or its {@code vocab}. */
  static Map<String, float[]> read(Path model, Set<String> words, int leading) throws IOException {
    Path folder = Files.isDirectory(model.resolve("vocab")) ? model.resolve("vocab") : model;
    if (!Files.exists(folder.resolve("key2row"))) {
      throw new IOException("it is a folder, but not a spaCy model with vocab/key2row");
    }
    try (ByteSource table = ByteSource.open(folder.resolve("vectors"))) {
      int headerBytes = Short.toUnsignedInt(table.read(0, PREAMBLE_BYTES).getShort(8));
      Matcher header =
          HEADER.matcher(new String(table.read(PREAMBLE_BYTES, headerBytes).array(), UTF_8));
      if (!header.find()) {
        throw new IOException("its table is not a NumPy matrix of 32-bit floats");
      }
      long height = Long.parseLong(header.group(1));
      int width = Integer.parseInt(header.group(2));
      int start = PREAMBLE_BYTES + headerBytes;
      if (width == 0 || table.size() != start + height * width * Float.BYTES) {
        throw new IOException(
            "its table does not hold the " + height + " x " + width + " values that it declares");
      }
      Map<String, float[]> vectors = new LinkedHashMap<>();
      for (Row row : rows(folder, words, leading)) {
        float[] vector = new float[width];
        long offset = start + row.index() * width * Float.BYTES;
        table.read(offset, width * Float.BYTES).asFloatBuffer().get(vector);
        vectors.put(row.word(), WordVectors.requireFinite(row.word(), vector));
      }
      return vectors;
    }
  }

  /** The keys come most frequent first; the rows of the table need not. */
  private static List<Row> rows(Path folder, Set<String> words, int leading) throws IOException {
    Map<Long, String> byKey = new HashMap<>();
    words.forEach(word -> byKey.put(key(word), word));
    if (leading > 0) {
      strings(folder.resolve("strings.json")).forEach(word -> byKey.put(key(word), word));
    }
    List<Row> rows = new ArrayList<>();
    try {
      ByteBuffer in = ByteBuffer.wrap(Files.readAllBytes(folder.resolve("key2row")));
      long count = mapSize(in);
      if (count == 0) {
        throw new IOException("it has no vectors by word; a small or a floret model has none");
      }
      for (int entry = 0; entry < count; entry++) {
        String word = byKey.get(unsigned(in));
        long index = unsigned(in) & 0xFFFFFFFFL;
        if (word != null && (entry < leading || words.contains(word))) {
          rows.add(new Row(word, index));
        }
      }
    } catch (BufferUnderflowException e) {
      throw new IOException("key2row is damaged", e);
    }
    return rows;
  }

  // The file is one MessagePack map of unsigned integers. The library for that format calls
  // sun.misc.Unsafe, which new JDKs warn of and will refuse.
  private static long mapSize(ByteBuffer in) throws IOException {
    int type = Byte.toUnsignedInt(in.get());
    if (type >> 4 != 0x8 && type != 0xDE && type != 0xDF) {
      throw new IOException("key2row is damaged");
    }
    return type >> 4 == 0x8 ? type & 0xF : bigEndian(in, 2 << (type - 0xDE));
  }

  private static long unsigned(ByteBuffer in) throws IOException {
    int type = Byte.toUnsignedInt(in.get());
    if (type >= 0x80 && (type < 0xCC || type > 0xCF)) {
      throw new IOException("key2row is damaged");
    }
    return type < 0x80 ? type : bigEndian(in, 1 << (type - 0xCC));
  }

  private static long bigEndian(ByteBuffer in, int bytes) {
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      value = (value << Byte.SIZE) | Byte.toUnsignedInt(in.get());
    }
    return value;
  }

  private static List<String> strings(Path file) throws IOException {
    if (!Files.exists(file)) {
      throw new IOException("it has no strings.json to list its words");
    }
    return JsonFiles.read(file).valueStream().map(JsonNode::asText).toList();
  }

  /** spaCy's key for a word: MurmurHash64A with seed 1. */
  private static long key(String word) {
    byte[] bytes = word.getBytes(UTF_8);
    return MurmurHash2.hash64(bytes, bytes.length, 1);
  }
}

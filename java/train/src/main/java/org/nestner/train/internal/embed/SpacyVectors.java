package org.nestner.train.internal.embed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePackException;
import org.msgpack.core.MessageUnpacker;
import org.nestner.NestnerException;
import org.nestner.internal.FileErrors;
import org.nestner.internal.model.ByteSource;

/**
 * Reads the vectors of a spaCy model: {@code vocab/vectors} is a NumPy array, and {@code
 * vocab/key2row} maps the hash of each word to its row.
 */
final class SpacyVectors {
  private static final Pattern HEADER =
      Pattern.compile(
          "'descr': '<f4', 'fortran_order': False, 'shape': \\((\\d{1,9}), (\\d{1,5})\\)");
  private static final int PREAMBLE_BYTES = 10;

  private SpacyVectors() {}

  /** The vectors of those words that have one, from a model's folder or its {@code vocab}. */
  static Map<String, float[]> read(Path model, Set<String> words) {
    Path folder = Files.isDirectory(model.resolve("vocab")) ? model.resolve("vocab") : model;
    try (ByteSource table = ByteSource.open(folder.resolve("vectors"))) {
      int headerBytes = Short.toUnsignedInt(table.read(0, PREAMBLE_BYTES).getShort(8));
      Matcher header =
          HEADER.matcher(new String(table.read(PREAMBLE_BYTES, headerBytes).array(), UTF_8));
      if (!header.find()) {
        throw new IOException("its table is not a NumPy matrix of 32-bit floats");
      }
      int width = Integer.parseInt(header.group(2));
      Map<String, float[]> vectors = new HashMap<>();
      for (Map.Entry<String, Long> row : rows(folder.resolve("key2row"), words).entrySet()) {
        long offset = PREAMBLE_BYTES + headerBytes + row.getValue() * width * Float.BYTES;
        float[] vector = new float[width];
        table.read(offset, width * Float.BYTES).asFloatBuffer().get(vector);
        vectors.put(row.getKey(), vector);
      }
      return vectors;
    } catch (IOException e) {
      throw new NestnerException(
          "Cannot read spaCy vectors from " + model + ": " + FileErrors.reason(e) + ".", e);
    } catch (MessagePackException e) {
      throw new NestnerException(
          "Cannot read spaCy vectors from " + model + ": key2row is damaged.", e);
    }
  }

  private static Map<String, Long> rows(Path keyToRow, Set<String> words) throws IOException {
    Map<Long, String> wanted = new HashMap<>();
    words.forEach(word -> wanted.put(hash(word), word));
    Map<String, Long> rows = new HashMap<>();
    try (MessageUnpacker in = MessagePack.newDefaultUnpacker(Files.newInputStream(keyToRow))) {
      for (int left = in.unpackMapHeader(); left > 0; left--) {
        String word = wanted.get(in.unpackBigInteger().longValue());
        long row = Integer.toUnsignedLong(in.unpackInt());
        if (word != null) {
          rows.put(word, row);
        }
      }
    }
    return rows;
  }

  /** spaCy's key for a word: MurmurHash64A with seed 1. */
  static long hash(String word) {
    byte[] bytes = word.getBytes(UTF_8);
    return org.apache.commons.codec.digest.MurmurHash2.hash64(bytes, bytes.length, 1);
  }
}

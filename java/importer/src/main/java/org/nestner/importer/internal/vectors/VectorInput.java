package org.nestner.importer.internal.vectors;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.nestner.io.internal.Decompression;

/** The bytes of a vector file, which may be compressed. Its lines and words are never long. */
final class VectorInput implements Closeable {
  private static final int BUFFER_BYTES = 1 << 20;
  private static final Charset WINDOWS = Charset.forName("windows-1252");

  private final InputStream in;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private int start;
  private int end;

  VectorInput(Path file) throws IOException {
    BufferedInputStream raw = new BufferedInputStream(Files.newInputStream(file));
    try {
      in = Decompression.of(raw);
    } catch (IOException e) {
      raw.close();
      throw e;
    }
  }

  /** The next bytes, one character each, without consuming them. */
  String peek(int count) throws IOException {
    int available = Math.min(count, fill(count));
    return new String(buffer, start, available, ISO_8859_1);
  }

  /** The next bytes, valid until another call. */
  ByteBuffer take(int count) throws IOException {
    if (fill(count) < count) {
      throw new EOFException();
    }
    start += count;
    return ByteBuffer.wrap(buffer, start - count, count).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** The bytes before a delimiter or the end, one character each; null if none are left. */
  @Nullable String until(char delimiter) throws IOException {
    int length = 0;
    while (fill(length + 1) > length && buffer[start + length] != delimiter) {
      if (++length == BUFFER_BYTES) {
        throw new IOException("it has over a megabyte without a line break or a space");
      }
    }
    if (start == end) {
      return null;
    }
    String bytes = new String(buffer, start, length, ISO_8859_1);
    start = Math.min(end, start + length + 1);
    return bytes;
  }

  /** Decodes a word. Old files are in Latin-1, and word2vec cuts long words inside a character. */
  static String word(String bytes) {
    byte[] raw = bytes.getBytes(ISO_8859_1);
    String word = new String(raw, UTF_8);
    return Arrays.equals(word.getBytes(UTF_8), raw) ? word : new String(raw, WINDOWS);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  /** Tries to have this many bytes ready, and returns how many are. */
  private int fill(int count) throws IOException {
    if (end - start < count) {
      System.arraycopy(buffer, start, buffer, 0, end - start);
      end -= start;
      start = 0;
      end += in.readNBytes(buffer, end, buffer.length - end);
    }
    return end - start;
  }
}

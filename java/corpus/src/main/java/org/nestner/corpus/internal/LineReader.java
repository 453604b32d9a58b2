package org.nestner.corpus.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the lines of a UTF-8 stream, which may be compressed with gzip or xz. It decodes line by
 * line, so that a bad byte is reported at its own line, after all earlier lines were delivered.
 */
final class LineReader implements Closeable {
  private static final int LONGEST_LINE = 1 << 26;
  private static final int XZ_MEMORY_KIB = 256 << 10;

  private final String name;
  private final InputStream raw;
  private final InputStream in;
  private final byte[] buffer = new byte[1 << 16];
  private int position;
  private int limit;
  private int number;
  private Runnable beforeBlocking = () -> {};

  LineReader(String name, InputStream stream) throws IOException {
    this.name = name;
    this.raw = new BufferedInputStream(stream);
    this.in = decompressed(raw);
  }

  /** Sets what to do when the next line has not arrived yet. */
  void beforeBlocking(Runnable action) {
    beforeBlocking = action;
  }

  /** The name and number of the line read last. */
  String origin() {
    return name + ", line " + number;
  }

  /** The next line with its line end, or null after the last. */
  @Nullable String next() throws IOException {
    number++;
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    boolean ended = false;
    while (!ended && (position < limit || refill())) {
      int start = position;
      while (!ended && position < limit) {
        ended = buffer[position++] == '\n';
      }
      if (line.size() + position - start > LONGEST_LINE) {
        throw new InputException(origin(), "the line is longer than 64 MiB, the limit. Split it");
      }
      line.write(buffer, start, position - start);
    }
    return line.size() == 0 ? null : decode(line.toByteArray());
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private boolean refill() throws IOException {
    if (raw.available() == 0) {
      beforeBlocking.run();
    }
    position = 0;
    limit = Math.max(0, in.read(buffer));
    return limit > 0;
  }

  private String decode(byte[] bytes) {
    String line;
    try {
      line = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw notUtf8();
    }
    // UTF-16 without a byte-order mark is valid UTF-8, with a NUL beside each ASCII character.
    if (number == 1 && bytes.length > 1 && (bytes[0] == 0 || bytes[1] == 0)) {
      throw notUtf8();
    }
    return line;
  }

  private InputException notUtf8() {
    return new InputException(origin(), "this is not UTF-8 text. Save the file as UTF-8");
  }

  private static InputStream decompressed(InputStream in) throws IOException {
    in.mark(2);
    int first = in.read();
    // Text never starts with these bytes, and waiting for a second byte could block a terminal.
    int second = first == 0x1F || first == 0xFD ? in.read() : -1;
    in.reset();
    if (first == 0x1F && second == 0x8B) {
      return new GZIPInputStream(in);
    }
    return first == 0xFD && second == '7'
        ? new org.tukaani.xz.XZInputStream(in, XZ_MEMORY_KIB)
        : in;
  }
}

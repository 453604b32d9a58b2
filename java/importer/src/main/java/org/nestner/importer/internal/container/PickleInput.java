package org.nestner.importer.internal.container;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** The operands of a pickle. No declared length is believed beyond the bytes that are left. */
final class PickleInput implements Closeable {
  private static final int LONGEST_LINE = 1 << 16;
  private static final int LARGEST_COPIED_BYTES = 64;

  private final Bytes source;
  private final InputStream in;
  private long position;

  PickleInput(Bytes source) throws IOException {
    this.source = source;
    this.in = new BufferedInputStream(source.open(0), 1 << 16);
  }

  long position() {
    return position;
  }

  /** A little-endian integer, unsigned unless it has eight bytes. */
  long number(int size) throws IOException {
    long value = 0;
    for (int i = 0; i < size; i++) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      value |= (long) next << (Byte.SIZE * i);
    }
    position += size;
    return value;
  }

  byte[] array(long length) throws IOException {
    requireLeft(length);
    if (length > Integer.MAX_VALUE - 8) {
      throw new IOException("its pickle has a string of " + length + " bytes");
    }
    byte[] bytes = new byte[(int) length];
    if (in.readNBytes(bytes, 0, bytes.length) < length) {
      throw new EOFException();
    }
    position += length;
    return bytes;
  }

  /** A {@code byte[]} if it is short; else {@link Bytes}, since it may be a table of vectors. */
  Object bytes(long length) throws IOException {
    return length <= LARGEST_COPIED_BYTES ? array(length) : skip(length);
  }

  Bytes skip(long length) throws IOException {
    requireLeft(length);
    Bytes skipped = source.slice(position, length);
    in.skipNBytes(length);
    position += length;
    return skipped;
  }

  String text(long length) throws IOException {
    return new String(array(length), UTF_8);
  }

  String line() throws IOException {
    StringBuilder line = new StringBuilder();
    for (long next = number(1); next != '\n'; next = number(1)) {
      if (line.append((char) next).length() > LONGEST_LINE) {
        throw new IOException("its pickle is corrupt: a name has no end");
      }
    }
    return line.toString();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private void requireLeft(long length) throws IOException {
    if (length < 0 || length > source.length() - position) {
      throw new IOException(
          "it declares %s bytes where %s are left, so it is cut short or corrupt"
              .formatted(Long.toUnsignedString(length), source.length() - position));
    }
  }
}

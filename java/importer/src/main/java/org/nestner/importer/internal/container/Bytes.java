package org.nestner.importer.internal.container;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.nestner.internal.model.ByteSource;

/** A run of bytes that stays on disk until it is needed. */
interface Bytes {
  long length();

  /** A stream from a position, which may run on past {@link #length}. */
  InputStream open(long position) throws IOException;

  /** Throws if the container has a checksum for these bytes, and it does not match. */
  default void verify() throws IOException {}

  default Bytes slice(long from, long length) throws EOFException {
    if (length < 0 || length > length() - from) {
      throw new EOFException();
    }
    return new Slice(this, from, length);
  }

  /** Part of a longer run. */
  record Slice(Bytes whole, long from, long length) implements Bytes {
    @Override
    public InputStream open(long position) throws IOException {
      return whole.open(from + position);
    }
  }

  static Bytes of(byte[] bytes) {
    return of(ByteSource.of(bytes), bytes.length);
  }

  static Bytes of(ByteSource source, long length) {
    return new Bytes() {
      @Override
      public long length() {
        return length;
      }

      @Override
      public InputStream open(long position) {
        return new InputStream() {
          private long at = position;

          @Override
          public int read() throws IOException {
            return at < length ? Byte.toUnsignedInt(source.read(at++, 1).get()) : -1;
          }

          @Override
          public int read(byte[] into, int offset, int wanted) throws IOException {
            int count = (int) Math.min(wanted, length - at);
            if (count <= 0) {
              return wanted == 0 ? 0 : -1;
            }
            source.readFully(at, ByteBuffer.wrap(into, offset, count));
            at += count;
            return count;
          }

          @Override
          public long skip(long wanted) {
            long count = Math.max(0, Math.min(wanted, length - at));
            at += count;
            return count;
          }
        };
      }
    };
  }
}

package org.nestner.internal.model;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/** Random access to a file, on disk or in memory. */
public interface ByteSource extends Closeable {
  long size() throws IOException;

  /** Fills the buffer from a position, or throws {@link EOFException}. */
  void readFully(long position, ByteBuffer into) throws IOException;

  /** Reads some bytes into a new little-endian buffer. */
  default ByteBuffer read(long position, int length) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    readFully(position, buffer);
    return buffer.flip();
  }

  /** Like {@link #read}, but the bytes may be shared, so they must not be changed. */
  default ByteBuffer view(long position, int length) throws IOException {
    return read(position, length);
  }

  static ByteSource open(Path file) throws IOException {
    // Another file system may have no channels, or copy the file to make one.
    if (!file.getFileSystem().equals(FileSystems.getDefault())) {
      return of(Files.readAllBytes(file));
    }
    FileChannel channel = FileChannel.open(file);
    return new ByteSource() {
      @Override
      public long size() throws IOException {
        return channel.size();
      }

      @Override
      public void readFully(long position, ByteBuffer into) throws IOException {
        for (long at = position; into.hasRemaining(); ) {
          // The JDK reads through a direct buffer as large as the request, and keeps it.
          int count = channel.read(into.slice().limit(Math.min(into.remaining(), 1 << 20)), at);
          if (count < 0) {
            throw new EOFException();
          }
          into.position(into.position() + count);
          at += count;
        }
      }

      @Override
      public void close() throws IOException {
        channel.close();
      }
    };
  }

  static ByteSource of(byte[] bytes) {
    return new ByteSource() {
      @Override
      public long size() {
        return bytes.length;
      }

      @Override
      public void readFully(long position, ByteBuffer into) throws IOException {
        into.put(view(position, into.remaining()));
      }

      @Override
      public ByteBuffer view(long position, int length) throws IOException {
        if (position < 0 || position > bytes.length - length) {
          throw new EOFException();
        }
        return ByteBuffer.wrap(bytes).slice((int) position, length).order(ByteOrder.LITTLE_ENDIAN);
      }

      @Override
      public void close() {}
    };
  }
}

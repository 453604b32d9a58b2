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
          int count = channel.read(into, at);
          if (count < 0) {
            throw new EOFException();
          }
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
        if (position < 0 || position > bytes.length - into.remaining()) {
          throw new EOFException();
        }
        into.put(bytes, (int) position, into.remaining());
      }

      @Override
      public void close() {}
    };
  }
}

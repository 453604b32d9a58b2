package org.nestner.corpus.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.apache.commons.io.function.IOSupplier;
import org.nestner.NestnerException;
import org.nestner.internal.FileErrors;

/** Rows that wait in a temporary file until it is known how wide the widest is. */
final class Spool implements Closeable {
  /** The width of a line that is never padded. */
  static final int NO_ROW = Integer.MAX_VALUE;

  private final FileChannel file =
      own(
          () ->
              FileChannel.open(
                  Files.createTempFile("nestner", ".spool"), READ, WRITE, DELETE_ON_CLOSE));
  private final DataOutputStream rows =
      new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file)));
  private long count;

  void add(int width, String row) {
    byte[] bytes = row.getBytes(UTF_8);
    own(
        () -> {
          rows.writeInt(width);
          rows.writeInt(bytes.length);
          rows.write(bytes);
          return count++;
        });
  }

  /** Writes the rows out, with padding for each cell that they lack, and forgets them. */
  void drain(Writer out, int width, String padding) throws IOException {
    own(
        () -> {
          rows.flush();
          return file.position(0);
        });
    DataInputStream in =
        new DataInputStream(new BufferedInputStream(Channels.newInputStream(file)));
    for (; count > 0; count--) {
      int missing = Math.max(0, width - own(in::readInt));
      out.write(new String(own(() -> in.readNBytes(in.readInt())), UTF_8));
      out.append(padding.repeat(missing)).append('\n');
    }
    own(() -> file.truncate(0));
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  /** Keeps a failure of the temporary file from being blamed on the output. */
  private static <T> T own(IOSupplier<T> step) {
    try {
      return step.get();
    } catch (IOException e) {
      throw new NestnerException(FileErrors.inTemporaryFolder(e), e);
    }
  }
}

package org.nestner.corpus.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.function.UnaryOperator;
import org.nestner.NestnerException;
import org.nestner.internal.FileErrors;

/** Lines that wait in a temporary file, so that they take no memory. */
final class Spool implements Closeable {
  private interface Step<T> {
    T run() throws IOException;
  }

  private final FileChannel file =
      own(
          () ->
              FileChannel.open(
                  Files.createTempFile("nestner", ".spool"),
                  StandardOpenOption.READ,
                  StandardOpenOption.WRITE,
                  StandardOpenOption.DELETE_ON_CLOSE));
  private final Writer writer = new BufferedWriter(Channels.newWriter(file, UTF_8));

  void add(String line) {
    own(() -> writer.append(line).append('\n'));
  }

  /** Writes the lines out, changed, and forgets them. */
  void drain(Writer out, UnaryOperator<String> change) throws IOException {
    BufferedReader reader = own(this::rewind);
    for (String line = own(reader::readLine); line != null; line = own(reader::readLine)) {
      out.append(change.apply(line)).append('\n');
    }
    own(() -> file.truncate(0));
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private BufferedReader rewind() throws IOException {
    writer.flush();
    return new BufferedReader(Channels.newReader(file.position(0), UTF_8));
  }

  /** Keeps a failure of the temporary file from being blamed on the output. */
  private static <T> T own(Step<T> step) {
    try {
      return step.run();
    } catch (IOException e) {
      throw new NestnerException(FileErrors.inTemporaryFolder(e), e);
    }
  }
}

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

/** Lines that wait in a temporary file, so that they take no memory. */
final class Spool implements Closeable {
  private final FileChannel file;
  private final Writer writer;

  Spool() throws IOException {
    file =
        FileChannel.open(
            Files.createTempFile("nestner", ".spool"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    writer = new BufferedWriter(Channels.newWriter(file, UTF_8));
  }

  void add(String line) throws IOException {
    writer.append(line).append('\n');
  }

  /** Writes the lines out, changed, and forgets them. */
  void drain(Writer out, UnaryOperator<String> change) throws IOException {
    writer.flush();
    BufferedReader reader = new BufferedReader(Channels.newReader(file.position(0), UTF_8));
    for (String line = reader.readLine(); line != null; line = reader.readLine()) {
      out.append(change.apply(line)).append('\n');
    }
    file.truncate(0);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}

package org.nestner.corpus.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.output.CloseShieldWriter;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.internal.Draft;
import org.nestner.internal.FileErrors;

/** Where text goes: a caller's writer, or a file that appears whole or not at all. */
public record OutputFile(Writer writer, @Nullable Draft draft) implements Closeable {
  /** Leaves the writer open. */
  public static OutputFile of(Writer writer) {
    return new OutputFile(CloseShieldWriter.wrap(requireNonNull(writer, "out")), null);
  }

  public static OutputFile of(Path path) {
    try {
      // A device or a pipe, such as /dev/stdout, must be written to and never replaced.
      Draft draft = Files.exists(path) && !Files.isRegularFile(path) ? null : new Draft(path);
      OutputStream out = Files.newOutputStream(draft == null ? path : draft.path());
      return new OutputFile(new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16), draft);
    } catch (IOException e) {
      throw new NestnerException(FileErrors.cannotWrite(path, e), e);
    }
  }

  /** Without a byte-order mark, Excel takes a file for the system's old code page. */
  public Writer forSpreadsheets() throws IOException {
    return isLive() ? writer : writer.append('\uFEFF');
  }

  /** Whether what is written can be seen before the end. */
  public boolean isLive() {
    return draft == null;
  }

  public void commit() throws IOException {
    writer.flush();
    if (draft != null) {
      writer.close();
      draft.commit();
    }
  }

  @Override
  public void close() throws IOException {
    try (draft) {
      writer.close();
    }
  }
}

package org.nestner.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.corpus.internal.Input;
import org.nestner.internal.Draft;
import org.nestner.internal.FileErrors;

/** Where text goes: standard output, or a file that appears whole or not at all. */
final class OutputFile implements Closeable {
  private final @Nullable Draft draft;
  private final boolean isStandard;
  private final OutputStream stream;
  private final Writer writer;

  OutputFile(@Nullable Path path, Streams streams) throws IOException {
    isStandard = isStandard(path);
    if (path == null || isStandard) {
      draft = null;
      stream = streams.out();
    } else {
      // A device or a pipe, such as /dev/stdout, must be written to and never replaced.
      draft = Files.exists(path) && !Files.isRegularFile(path) ? null : new Draft(path);
      try {
        stream = Files.newOutputStream(draft == null ? path : draft.path());
      } catch (IOException e) {
        throw new NestnerException(FileErrors.cannotWrite(path, e), e);
      }
    }
    writer = new BufferedWriter(new OutputStreamWriter(stream, UTF_8), 1 << 16);
  }

  static boolean isStandard(@Nullable Path path) {
    return path == null || path.toString().equals(Input.STANDARD);
  }

  Writer writer() {
    return writer;
  }

  /** Whether what is written can be seen before the end. */
  boolean isLive() {
    return draft == null;
  }

  void commit() throws IOException {
    writer.flush();
    if (draft != null) {
      stream.close();
      draft.commit();
    }
  }

  @Override
  public void close() throws IOException {
    try (draft) {
      if (!isStandard) {
        stream.close();
      }
    }
  }
}

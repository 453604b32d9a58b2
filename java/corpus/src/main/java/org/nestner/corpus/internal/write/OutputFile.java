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
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.internal.Draft;
import org.nestner.internal.FileErrors;

/** Where text goes: a caller's writer, or a file that appears whole or not at all. */
public final class OutputFile implements Closeable {
  private final Writer writer;
  private final @Nullable OutputStream own;
  private final @Nullable Draft draft;

  /** Leaves the writer open. */
  public OutputFile(Writer writer) {
    this.writer = writer;
    own = null;
    draft = null;
  }

  public OutputFile(Path path) {
    try {
      // A device or a pipe, such as /dev/stdout, must be written to and never replaced.
      draft = Files.exists(path) && !Files.isRegularFile(path) ? null : new Draft(path);
      own = open(path, draft);
    } catch (IOException e) {
      throw new NestnerException(FileErrors.cannotWrite(path, e), e);
    }
    writer = new BufferedWriter(new OutputStreamWriter(own, UTF_8), 1 << 16);
  }

  private static OutputStream open(Path path, @Nullable Draft draft) throws IOException {
    try {
      return Files.newOutputStream(draft == null ? path : draft.path());
    } catch (IOException e) {
      try (draft) {
        throw e;
      }
    }
  }

  public Writer writer() {
    return writer;
  }

  /** Whether what is written can be seen before the end. */
  public boolean isLive() {
    return draft == null;
  }

  public void commit() throws IOException {
    writer.flush();
    if (draft != null) {
      requireNonNull(own).close();
      draft.commit();
    }
  }

  @Override
  public void close() throws IOException {
    try (draft) {
      if (own != null) {
        own.close();
      }
    }
  }
}

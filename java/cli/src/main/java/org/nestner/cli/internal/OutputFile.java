package org.nestner.cli.internal;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import org.nestner.NestnerException;
import org.nestner.internal.FileErrors;

/** A result file that appears whole or not at all: a failed run leaves an older one as it was. */
final class OutputFile implements Closeable {
  private final Path target;
  private final Path draft;
  private final OutputStream stream;

  OutputFile(Path path) throws IOException {
    try {
      // A device or a pipe, such as /dev/stdout, must be written to and never replaced.
      boolean special = Files.exists(path) && !Files.isRegularFile(path);
      target = Files.isRegularFile(path) ? path.toRealPath() : path;
      draft =
          special
              ? path
              : target.resolveSibling("." + target.getFileName() + "." + UUID.randomUUID());
      stream = Files.newOutputStream(draft);
    } catch (IOException e) {
      throw new NestnerException("Cannot write " + path + ": " + FileErrors.reason(e) + ".", e);
    }
  }

  OutputStream stream() {
    return stream;
  }

  void commit() throws IOException {
    stream.close();
    if (!draft.equals(target)) {
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  @Override
  public void close() throws IOException {
    stream.close();
    if (!draft.equals(target)) {
      Files.deleteIfExists(draft);
    }
  }
}

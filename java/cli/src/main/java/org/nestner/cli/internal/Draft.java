package org.nestner.cli.internal;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import org.nestner.NestnerException;
import org.nestner.internal.FileErrors;

/**
 * A file or folder that is written under a hidden name and then renamed, so that it appears whole
 * or not at all. A run that fails or is interrupted leaves an older one as it was.
 */
final class Draft implements Closeable {
  private final Path target;
  private final Path path;
  private final Thread cleanUp = new Thread(this::deleteQuietly);

  Draft(Path name) throws IOException {
    target = Files.exists(name) ? name.toRealPath() : name;
    path = target.resolveSibling(".nestner-" + UUID.randomUUID());
    Runtime.getRuntime().addShutdownHook(cleanUp);
  }

  static NestnerException cannotWrite(Path path, IOException failure) {
    return new NestnerException(
        "Cannot write " + path + ": " + FileErrors.reason(failure) + ".", failure);
  }

  /** Where to write. Nothing is there yet. */
  Path path() {
    return path;
  }

  void commit() throws IOException {
    Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void close() throws IOException {
    delete(path);
    try {
      Runtime.getRuntime().removeShutdownHook(cleanUp);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running already, and finds nothing left to do.
    }
  }

  private void deleteQuietly() {
    try {
      // The interrupted command may still be writing, so take the folder from under it first.
      delete(Files.move(path, path.resolveSibling(path.getFileName() + ".gone")));
    } catch (IOException e) {
      // The process is ending, and what may be left is hidden.
    }
  }

  private static void delete(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
        for (Path child : children) {
          delete(child);
        }
      }
    }
    Files.deleteIfExists(path);
  }
}

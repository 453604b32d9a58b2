package org.nestner.internal;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Words for I/O failures, whose own messages are often just a path. */
public final class FileErrors {
  private FileErrors() {}

  /** The whole message for a failure that is no fault of the user's input or output. */
  public static String inTemporaryFolder(IOException failure) {
    return "Cannot use the temporary folder %s: %s. Name another with -Djava.io.tmpdir."
        .formatted(System.getProperty("java.io.tmpdir"), reason(failure));
  }

  public static String cannotWrite(Path path, IOException failure) {
    return "Cannot write " + path + ": " + reason(failure) + ".";
  }

  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof java.nio.file.FileAlreadyExistsException exists) {
      return exists.getFile() + " already exists";
    }
    if (failure instanceof EOFException) {
      return "the file ends too early";
    }
    String message =
        failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
    return message != null ? message : failure.getClass().getSimpleName();
  }
}

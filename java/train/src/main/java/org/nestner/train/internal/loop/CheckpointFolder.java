package org.nestner.train.internal.loop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.nestner.NestnerException;
import org.nestner.internal.Draft;
import org.nestner.internal.FileErrors;

/** The folder {@code OUT.checkpoint}, which belongs to one recipe, one corpus and one process. */
public final class CheckpointFolder implements AutoCloseable {
  private static final String FINGERPRINT = "fingerprint";

  private final Path folder;
  private final FileChannel lock;

  private CheckpointFolder(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  /**
   * With {@code resume} and no checkpoint, training starts afresh, so a retry loop needs no test.
   */
  public static CheckpointFolder open(Path out, String fingerprint, boolean resume) {
    Path model = out.toAbsolutePath().normalize();
    Path folder = model.resolveSibling(model.getFileName() + ".checkpoint");
    if (!resume && Files.exists(folder)) {
      throw new NestnerException(
          folder + " holds an earlier run. Add --resume to go on with it, or remove it.");
    }
    try {
      Files.createDirectories(folder);
      FileChannel channel =
          FileChannel.open(
              folder.resolve(FINGERPRINT),
              StandardOpenOption.CREATE,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE);
      try {
        claim(folder, channel, fingerprint.getBytes(UTF_8));
      } catch (IOException | RuntimeException e) {
        channel.close();
        throw e;
      }
      return new CheckpointFolder(folder, channel);
    } catch (IOException e) {
      throw new NestnerException(FileErrors.cannotWrite(folder, e), e);
    }
  }

  public Path file(String tagger) {
    return folder.resolve(tagger + ".pt");
  }

  /** Room for gigabytes of temporary files; the system's own folder may be in memory. */
  public Path scratch() {
    return folder;
  }

  public void delete() {
    close();
    try {
      Draft.deleteTree(folder);
    } catch (IOException e) {
      throw new NestnerException(
          "The model is written, but "
              + folder
              + " cannot be removed: "
              + FileErrors.reason(e)
              + ".",
          e);
    }
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void claim(Path folder, FileChannel channel, byte[] fingerprint)
      throws IOException {
    try {
      if (channel.tryLock() == null) {
        throw new NestnerException("Another process is training into " + folder + ".");
      }
    } catch (OverlappingFileLockException e) {
      throw new NestnerException("Another thread is training into " + folder + ".", e);
    }
    if (channel.size() == 0) {
      channel.write(ByteBuffer.wrap(fingerprint));
    } else if (!Arrays.equals(Channels.newInputStream(channel).readAllBytes(), fingerprint)) {
      throw new NestnerException(
          folder
              + " was made with other data, another recipe, or other --epochs or --seed. Resume"
              + " with the same ones, or remove it.");
    }
  }
}

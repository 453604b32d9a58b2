package org.nestner.importer.internal.huggingface;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.HttpURLConnection;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.Draft;
import org.nestner.internal.FileErrors;
import org.nestner.io.internal.TerminalBar;

/**
 * A file on its way into the cache, where it appears whole and verified. What has arrived outlives
 * a failure.
 */
final class Download implements Closeable {
  private static final int SMALLEST_WITH_A_BAR = 1 << 20;

  private final Path partial;
  private final Path file;
  private final FileChannel channel;

  /** Waits for any other process that is fetching the same file. */
  Download(Path partial, Path file) throws IOException {
    this.partial = partial;
    this.file = file;
    Files.createDirectories(requireNonNull(partial.getParent()));
    channel =
        FileChannel.open(
            partial, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    try {
      channel.lock();
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  static void save(String text, Path file) throws IOException {
    Files.createDirectories(requireNonNull(file.getParent()));
    try (Draft draft = new Draft(file)) {
      Files.writeString(draft.path(), text);
      draft.commit();
    }
  }

  long arrived() throws IOException {
    return channel.size();
  }

  void discard() throws IOException {
    channel.truncate(0);
  }

  /** Takes the rest of the file or, from a server that ignores ranges, all of it. */
  void finish(HubResponse response, @Nullable PrintStream progress) throws IOException {
    if (response.status() != HttpURLConnection.HTTP_PARTIAL) {
      discard();
    }
    long length = response.length() < 0 ? -1 : arrived() + response.length();
    append(response, length, length < SMALLEST_WITH_A_BAR ? null : progress);
    if (length >= 0 && arrived() != length) {
      throw new Retries.PassingFault(
          "only " + arrived() + " of " + length + " bytes arrived", Duration.ZERO);
    }
    Optional<String> stated = response.sha256();
    if (stated.isPresent()
        && !stated
            .get()
            .equals(DigestUtils.sha256Hex(Channels.newInputStream(channel.position(0))))) {
      discard();
      throw new IOException("what arrived does not have the checksum that the hub states");
    }
    Files.createDirectories(requireNonNull(file.getParent()));
    Optional<Path> blob = response.blob().map(partial::resolveSibling);
    Files.move(
        partial,
        blob.isPresent() && link(blob.get()) ? blob.get() : file,
        StandardCopyOption.ATOMIC_MOVE);
  }

  /** Takes the content from the cache, if another commit has put it there. */
  boolean reuse(HubResponse response) throws IOException {
    Path blob = response.blob().map(partial::resolveSibling).orElse(null);
    if (blob == null || !Files.isRegularFile(blob)) {
      return false;
    }
    discard();
    Files.createDirectories(requireNonNull(file.getParent()));
    if (!link(blob)) {
      try (Draft draft = new Draft(file)) {
        Files.copy(blob, draft.path());
        draft.commit();
      }
    }
    return true;
  }

  /** False where there are no symbolic links, as for most users of Windows. */
  private boolean link(Path blob) throws IOException {
    // A link outlives a blob that was cleared away.
    Files.deleteIfExists(file);
    try {
      Files.createSymbolicLink(file, requireNonNull(file.getParent()).relativize(blob));
      return true;
    } catch (FileSystemException | UnsupportedOperationException e) {
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      if (arrived() == 0) {
        Files.deleteIfExists(partial);
      }
    }
  }

  private void append(HubResponse response, long length, @Nullable PrintStream terminal)
      throws IOException {
    OutputStream out = Channels.newOutputStream(channel.position(arrived()));
    try (InputStream in = response.body();
        TerminalBar bar =
            new TerminalBar(terminal, file.toFile().getName(), "MiB", length, Duration.ZERO)) {
      byte[] buffer = new byte[1 << 16];
      for (int count = read(in, buffer); count >= 0; count = read(in, buffer)) {
        out.write(buffer, 0, count);
        bar.update(channel.position(), length);
      }
    }
  }

  /** Unlike a full disk, a fault on this side is worth another try. */
  private static int read(InputStream in, byte[] buffer) throws IOException {
    try {
      return in.read(buffer);
    } catch (IOException e) {
      throw new Retries.PassingFault(FileErrors.reason(e), Duration.ZERO);
    }
  }
}

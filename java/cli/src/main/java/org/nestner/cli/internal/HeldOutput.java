package org.nestner.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.internal.Draft;
import org.nestner.internal.FileErrors;
import org.nestner.io.internal.Compression;
import org.nestner.io.internal.Printable;

/** Output that nobody sees before it is whole, even if it goes to a pipe. */
final class HeldOutput implements Closeable {
  private static final int IN_MEMORY = 1 << 22;

  private final @Nullable Path target;
  private final Streams streams;
  private final @Nullable Draft draft;
  private final ByteArrayOutputStream start = new ByteArrayOutputStream();
  private @Nullable FileChannel rest;

  /** {@code target} is null for standard output. */
  HeldOutput(@Nullable Path target, Streams streams) {
    this.target = target;
    this.streams = streams;
    // A device or a named pipe must be written to and never replaced.
    boolean isStream =
        target == null
            || (Files.exists(target) && !Files.isRegularFile(target) && !Files.isDirectory(target));
    try {
      draft = isStream ? null : new Draft(requireNonNull(target));
    } catch (IOException e) {
      throw new NestnerException(FileErrors.cannotWrite(requireNonNull(target), e), e);
    }
  }

  /** Where to make the folder. */
  Path folder() {
    return requireNonNull(draft).path();
  }

  OutputStream file() throws IOException {
    if (draft != null) {
      return Compression.byName(requireNonNull(target), Files.newOutputStream(draft.path()));
    }
    return new OutputStream() {
      @Override
      public void write(int one) {
        hold(new byte[] {(byte) one}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        hold(bytes, offset, length);
      }
    };
  }

  void release() throws IOException {
    if (draft != null) {
      draft.commit();
      return;
    }
    InputStream held =
        new SequenceInputStream(
            new ByteArrayInputStream(start.toByteArray()),
            rest == null
                ? InputStream.nullInputStream()
                : Channels.newInputStream(rest.position(0)));
    if (target != null) {
      try (OutputStream device = Files.newOutputStream(target)) {
        held.transferTo(device);
      }
    } else if (streams.outIsTerminal()) {
      Writer terminal = Printable.filter(streams.writer());
      new InputStreamReader(held, UTF_8).transferTo(terminal);
      terminal.flush();
    } else {
      held.transferTo(streams.out());
      streams.out().flush();
    }
  }

  @Override
  public void close() throws IOException {
    try (draft) {
      if (rest != null) {
        rest.close();
      }
    }
  }

  private void hold(byte[] bytes, int offset, int length) {
    if (start.size() < IN_MEMORY) {
      start.write(bytes, offset, length);
      return;
    }
    try {
      if (rest == null) {
        rest =
            FileChannel.open(
                Files.createTempFile("nestner", ".spool"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
      }
      Channels.newOutputStream(rest).write(bytes, offset, length);
    } catch (IOException e) {
      throw new NestnerException(FileErrors.inTemporaryFolder(e), e);
    }
  }
}

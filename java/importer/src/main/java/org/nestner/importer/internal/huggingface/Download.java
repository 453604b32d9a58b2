package org.nestner.importer.internal.huggingface;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.Draft;
import org.nestner.io.internal.TerminalBar;

/** Saves files so that they appear whole and verified, or not at all. */
final class Download {
  private static final int SMALLEST_WITH_A_BAR = 1 << 20;

  private Download() {}

  static void save(HubResponse response, Path file, @Nullable PrintStream progress)
      throws IOException {
    long length = response.length();
    PrintStream terminal = length < SMALLEST_WITH_A_BAR ? null : progress;
    MessageDigest digest = DigestUtils.getSha256Digest();
    try (Draft draft = draftOf(file)) {
      long size = 0;
      try (InputStream in = response.body();
          OutputStream out = new DigestOutputStream(Files.newOutputStream(draft.path()), digest);
          TerminalBar bar =
              new TerminalBar(terminal, file.toFile().getName(), "MiB", length, Duration.ZERO)) {
        byte[] buffer = new byte[1 << 16];
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
          out.write(buffer, 0, count);
          size += count;
          bar.update(size, length);
        }
      }
      if (length >= 0 && size != length) {
        throw new IOException("only " + size + " of " + length + " bytes arrived");
      }
      String checksum = HexFormat.of().formatHex(digest.digest());
      if (!response.sha256().orElse(checksum).equals(checksum)) {
        throw new IOException("what arrived does not have the checksum that the hub states");
      }
      draft.commit();
    }
  }

  static void save(String text, Path file) throws IOException {
    try (Draft draft = draftOf(file)) {
      Files.writeString(draft.path(), text);
      draft.commit();
    }
  }

  private static Draft draftOf(Path file) throws IOException {
    Files.createDirectories(requireNonNull(file.getParent()));
    return new Draft(file);
  }
}

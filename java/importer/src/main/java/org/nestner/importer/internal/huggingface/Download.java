package org.nestner.importer.internal.huggingface;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.Draft;
import org.nestner.io.internal.TerminalBar;

/** Saves files so that they appear whole and verified, or not at all. */
final class Download {
  private static final int MEBIBYTE = 1 << 20;

  private interface Filler {
    void fill(Path draft) throws IOException;
  }

  private Download() {}

  static void save(HubResponse response, Path file, @Nullable PrintStream progress)
      throws IOException {
    atomically(
        file,
        draft -> {
          MessageDigest digest = sha256();
          long size = 0;
          try (InputStream in = new DigestInputStream(response.body(), digest);
              OutputStream out = Files.newOutputStream(draft);
              TerminalBar bar = bar(response.length(), file, progress)) {
            byte[] buffer = new byte[1 << 16];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
              out.write(buffer, 0, count);
              size += count;
              if (bar != null) {
                bar.update(size, response.length());
              }
            }
          }
          if (response.length() >= 0 && size != response.length()) {
            throw new IOException("only " + size + " of " + response.length() + " bytes arrived");
          }
          String checksum = HexFormat.of().formatHex(digest.digest());
          if (!response.sha256().orElse(checksum).equals(checksum)) {
            throw new IOException("what arrived does not have the checksum that the hub states");
          }
        });
  }

  static void save(String text, Path file) throws IOException {
    atomically(file, draft -> Files.writeString(draft, text));
  }

  private static void atomically(Path file, Filler filler) throws IOException {
    Files.createDirectories(requireNonNull(file.getParent()));
    try (Draft draft = new Draft(file)) {
      filler.fill(draft.path());
      draft.commit();
    }
  }

  private static @Nullable TerminalBar bar(long length, Path file, @Nullable PrintStream terminal) {
    return terminal == null || length < MEBIBYTE
        ? null
        : new TerminalBar(
            terminal,
            String.valueOf(file.getFileName()),
            TerminalBar.Unit.MEBIBYTES,
            length,
            Duration.ZERO);
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every Java platform has SHA-256", e);
    }
  }
}

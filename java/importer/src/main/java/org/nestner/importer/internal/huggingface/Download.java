package org.nestner.importer.internal.huggingface;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.Draft;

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
          long size;
          try (InputStream in = new DigestInputStream(body(response, file, progress), digest)) {
            size = Files.copy(in, draft);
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

  private static InputStream body(HubResponse response, Path file, @Nullable PrintStream progress)
      throws IOException {
    if (progress == null || response.length() < MEBIBYTE) {
      return response.body();
    }
    return ProgressBar.wrap(
        response.body(),
        new ProgressBarBuilder()
            .setTaskName(String.valueOf(file.getFileName()))
            .setInitialMax(response.length())
            .setUnit(" MiB", MEBIBYTE)
            .setStyle(ProgressBarStyle.ASCII)
            .setConsumer(new ConsoleProgressBarConsumer(progress)));
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every Java platform has SHA-256", e);
    }
  }
}

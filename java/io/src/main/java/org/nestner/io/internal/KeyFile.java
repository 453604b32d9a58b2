package org.nestner.io.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that holds a secret. */
public final class KeyFile {
  private static final int LONGEST = 1 << 12;

  private KeyFile() {}

  /** Its bytes without a last line end, which editors add and change. */
  public static byte[] read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      String key = new String(in.readNBytes(LONGEST + 1), ISO_8859_1);
      if (key.length() > LONGEST) {
        throw new IOException("it has more than " + LONGEST + " bytes");
      }
      return key.replaceFirst("\\r?\\n\\z", "").getBytes(ISO_8859_1);
    }
  }
}

package org.nestner.io.internal;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.tukaani.xz.XZ;
import org.tukaani.xz.XZInputStream;

/** Recognises gzip and xz by their first bytes. */
public final class Decompression {
  private static final int XZ_MEMORY_KIB = 256 << 10;
  private static final byte[] GZIP_MAGIC = {0x1F, (byte) 0x8B};
  private static final int BUFFER = 1 << 13;

  private Decompression() {}

  public static InputStream of(BufferedInputStream in) throws IOException {
    byte[] head = peek(in);

    return startsWith(head, GZIP_MAGIC)
        ? new GZIPInputStream(in, BUFFER)
        : startsWith(head, XZ.HEADER_MAGIC) ? new XZInputStream(in, XZ_MEMORY_KIB) : in;
  }

  /**
   * The first bytes, without taking them. It never waits for more than a line, as at a terminal.
   */
  public static byte[] peek(BufferedInputStream in) throws IOException {
    byte[] head = new byte[BUFFER];
    in.mark(BUFFER);
    int length = 0;
    int count;
    do {
      count = in.read(head, length, BUFFER - length);
      length += Math.max(0, count);
    } while (count > 0 && length < XZ.HEADER_MAGIC.length && head[length - 1] != '\n');
    in.reset();
    return Arrays.copyOf(head, length);
  }

  private static boolean startsWith(byte[] head, byte[] magic) {
    return Arrays.equals(Arrays.copyOf(head, magic.length), magic) && head.length >= magic.length;
  }
}

package org.nestner.io.internal;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZUtils;
import org.tukaani.xz.XZInputStream;

/** Recognises gzip and xz by their first bytes. */
public final class Decompression {
  private static final int XZ_MEMORY_KIB = 256 << 10;
  private static final int LONGEST_SIGNATURE = 6;
  private static final int BUFFER = 1 << 13;

  private Decompression() {}

  public static InputStream of(BufferedInputStream in) throws IOException {
    byte[] head = peek(in);
    // The JDK's reader, unlike that of Commons Compress, takes a file that was padded with zeros.
    return GzipCompressorInputStream.matches(head, head.length)
        ? new GZIPInputStream(in, BUFFER)
        : XZUtils.matches(head, head.length) ? new XZInputStream(in, XZ_MEMORY_KIB) : in;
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
    } while (count > 0 && length < LONGEST_SIGNATURE && head[length - 1] != '\n');
    in.reset();
    return Arrays.copyOf(head, length);
  }
}

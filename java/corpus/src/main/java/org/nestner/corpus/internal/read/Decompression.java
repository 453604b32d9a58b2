package org.nestner.corpus.internal.read;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/** Recognises gzip and xz by their first bytes. */
final class Decompression {
  private static final int XZ_MEMORY_KIB = 256 << 10;

  private Decompression() {}

  static InputStream of(BufferedInputStream in) throws IOException {
    in.mark(2);
    int first = in.read();
    // Text never starts with these bytes, and waiting for a second byte could block a terminal.
    int second = first == 0x1F || first == 0xFD ? in.read() : -1;
    in.reset();
    if (first == 0x1F && second == 0x8B) {
      return new GZIPInputStream(in);
    }
    return first == 0xFD && second == '7'
        ? new org.tukaani.xz.XZInputStream(in, XZ_MEMORY_KIB)
        : in;
  }
}
